/*
id = "CC-HREFLANG-FORMAT-001"
version = 2
severity = "warning"
title = "An hreflang URL is relative"
why = "Google requires each alternate to be a full URL, with its scheme."
fix = "Write the URL in full, starting with https://."
*/
SELECT
    url, 'Declares an alternate with a relative URL' AS message,
    'declared' AS role, source, h.file AS source_file, line, 'hreflang ' || code AS source_note, written
FROM hreflang h JOIN pages USING (url)
WHERE indexable AND NOT regexp_matches(written, '(?i)^\s*[a-z][a-z0-9+.-]*:')
