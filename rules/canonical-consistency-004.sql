/*
id = "CC-CANONICAL-CONSISTENCY-004"
version = 2
severity = "error"
title = "A canonical points to a URL that cannot be indexed"
why = "The page defers to a URL that has noindex or is blocked, so neither of them is indexed."
fix = "Name an indexable URL, or lift the noindex or the block."
*/
WITH hits AS (
    SELECT c.*, 'Its canonical, ' || target || if(blocked, ', is blocked by robots.txt', ', has noindex') AS message
    FROM canonicals c JOIN urls t ON t.url = target
    WHERE target <> c.url AND (noindex OR blocked) AND outcome IN ('page', 'file', 'unrequested')
)
SELECT url, message, target AS canonical, 'declared' AS role, file AS source_file, line
FROM hits
UNION ALL BY NAME
SELECT hits.url, message, target AS canonical, places.* EXCLUDE (url, signal)
FROM hits JOIN places ON places.url = target
WHERE signal IN ('noindex', 'blocked')
