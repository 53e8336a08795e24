/*
id = "CC-CANONICAL-CONSISTENCY-001"
version = 3
severity = "error"
title = "The HTML and the HTTP canonical differ"
why = "Given two canonicals, a search engine may follow either, or neither."
fix = "Declare the canonical once, or make the tag and the `Link` header agree."
*/
WITH firsts AS (
    FROM declarations
    WHERE kind = 'canonical' AND in_head AND url IN (SELECT url FROM canonicals WHERE has_effect)
    QUALIFY row_number() OVER (PARTITION BY url, artifact ORDER BY position) = 1
)
SELECT
    url, 'The canonical tag and the Link header name different URLs' AS message,
    if(artifact = 'html', 'declared', 'observed') AS role, file AS source_file, line,
    if(artifact = 'html', 'canonical: ', 'Link header: ') || target AS source_note
FROM firsts
QUALIFY count(DISTINCT target) OVER (PARTITION BY url) > 1
