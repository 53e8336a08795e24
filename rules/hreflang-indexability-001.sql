/*
id = "CC-HREFLANG-INDEXABILITY-001"
version = 2
severity = "error"
title = "An alternate cannot be indexed"
why = """
Search engines cannot send readers of that language to a URL that is missing, redirects, has noindex or is
blocked."""
fix = "Name the URL at which the translation answers 200 and is indexable, or drop the alternate."
*/
WITH hits AS (
    SELECT h.*, 'Its alternate ' || target || ' ' || CASE
        WHEN t.blocked THEN 'is blocked by robots.txt' WHEN t.noindex AND outcome IN ('page', 'file') THEN 'has noindex'
        ELSE answer END AS message
    FROM hreflang h JOIN pages p USING (url) JOIN urls t ON t.url = target
    WHERE indexable AND (
        t.blocked OR outcome IN ('dead', 'error_page', 'invalid') OR (outcome = 'outside' AND origin IS NULL)
        OR if(outcome = 'redirect', lower(code) <> 'x-default', t.noindex)
    )
)
SELECT
    url, target AS key, message,
    'declared' AS role, source, file AS source_file, line, 'hreflang ' || code AS source_note
FROM hits
UNION ALL BY NAME
SELECT DISTINCT hits.url, target AS key, message, places.* EXCLUDE (url, signal)
FROM hits JOIN places ON places.url = target
WHERE signal IN ('blocked', 'noindex', 'answer')
