/*
id = "CC-CANONICAL-CONSISTENCY-003"
version = 2
severity = "error"
title = "A canonical points to no page of the site"
why = "The page gives up its own place in the index for a URL that cannot take it."
fix = """
Name the URL at which the page answers 200. A wrong host or path usually comes from the generator's base URL."""
*/
WITH hits AS (
    SELECT
        c.*, 'Its canonical, ' || target || ', ' || answer AS message, suggestion,
        coalesce(
            'canonicals ' || cause,
            if(outcome = 'outside', 'pages name a canonical on ' || origin, NULL),
            if(redirect_to = target || '/', 'canonicals lack their trailing slash', NULL)
        ) AS cause
    FROM canonicals c JOIN urls t ON t.url = target LEFT JOIN near_misses m ON m.url = target
    WHERE outcome IN ('dead', 'redirect', 'error_page', 'outside', 'invalid', 'unverified') AND NOT other_domain
)
SELECT url, message, target AS canonical, suggestion, cause, 'declared' AS role, file AS source_file, line
FROM hits
UNION ALL BY NAME
SELECT hits.url, message, target AS canonical, suggestion, cause, places.* EXCLUDE (url, signal)
FROM hits JOIN places ON places.url = target
WHERE signal = 'answer'
