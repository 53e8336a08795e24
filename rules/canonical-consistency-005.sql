/*
id = "CC-CANONICAL-CONSISTENCY-005"
version = 3
severity = "error"
title = "A page declares two different canonicals"
why = "Search engines are likely to ignore all of them. Often a theme and a plugin each write one."
fix = "Keep one canonical."
*/
SELECT
    url, 'Declares more than one canonical' AS message,
    'declared' AS role, file AS source_file, line, 'canonical: ' || target AS source_note
FROM declarations
WHERE kind = 'canonical' AND in_head AND url IN (SELECT url FROM canonicals WHERE has_effect)
QUALIFY count(DISTINCT target) OVER (PARTITION BY url, artifact) > 1
