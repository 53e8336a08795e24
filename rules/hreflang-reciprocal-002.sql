/*
id = "CC-HREFLANG-RECIPROCAL-002"
version = 2
severity = "error"
title = "A page is not among its own alternates"
why = "Without an entry for itself, the page's own language is undeclared, and the set may be ignored."
fix = "Add an hreflang that names the page itself."
*/
SELECT
    url, 'Has alternates, but is not among them' AS message,
    'declared' AS role, source, h.file AS source_file, line, 'hreflang ' || code AS source_note
FROM hreflang h JOIN pages USING (url)
WHERE indexable AND url NOT IN (SELECT url FROM hreflang WHERE target_page = url)
