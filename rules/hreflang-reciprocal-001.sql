/*
id = "CC-HREFLANG-RECIPROCAL-001"
version = 2
severity = "error"
title = "An alternate has no return link"
why = "Search engines ignore a pair of alternates unless each names the other."
fix = "Declare the same set of alternates on every translation."
*/
SELECT
    h.url, target AS key, 'Its alternate ' || target || ' has no hreflang back to it' AS message,
    'declared' AS role, source, h.file AS source_file, line, 'hreflang ' || code AS source_note
FROM hreflang h JOIN pages USING (url) JOIN urls t ON t.url = target
WHERE indexable AND outcome = 'page' AND NOT (t.noindex OR t.blocked OR canonicalized)
  AND lower(code) <> 'x-default'
  AND NOT EXISTS (FROM hreflang back WHERE back.url = h.target_page AND back.target_page = h.url)
