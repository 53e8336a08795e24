/*
id = "CC-CANONICAL-RESOLUTION-001"
version = 2
severity = "error"
title = "A canonical points to a page that canonicalizes onward"
why = "Search engines do not promise to follow a chain of canonicals."
fix = "Name the last URL of the chain."
*/
WITH hits AS (
    SELECT c.*, 'Its canonical, ' || target || ', names yet another: ' || t.canonical AS message
    FROM canonicals c JOIN urls t ON t.url = target
    WHERE target <> c.url AND outcome = 'page' AND canonicalized AND NOT (noindex OR blocked OR in_cycle)
)
SELECT url, message, target AS canonical, 'declared' AS role, file AS source_file, line
FROM hits
UNION ALL BY NAME
SELECT hits.url, message, target AS canonical, places.* EXCLUDE (url, signal)
FROM hits JOIN places ON places.url = target
WHERE signal IN ('canonical')
