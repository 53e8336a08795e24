/*
id = "CC-HREFLANG-CANONICAL-001"
version = 2
severity = "error"
title = "An alternate canonicalizes elsewhere"
why = """
hreflang works between canonical URLs only. Often each translation names the original as its canonical."""
fix = "Give the translation a canonical of its own, and name that URL as the alternate."
*/
WITH hits AS (
    SELECT h.*, 'Its alternate ' || target || ' has the canonical ' || t.canonical AS message
    FROM hreflang h JOIN pages p USING (url) JOIN urls t ON t.url = target
    WHERE indexable AND outcome = 'page' AND canonicalized AND NOT (t.noindex OR t.blocked)
)
SELECT
    url, target AS key, message,
    'declared' AS role, source, file AS source_file, line, 'hreflang ' || code AS source_note
FROM hits
UNION ALL BY NAME
SELECT DISTINCT hits.url, target AS key, message, places.* EXCLUDE (url, signal)
FROM hits JOIN places ON places.url = target
WHERE signal IN ('canonical')
