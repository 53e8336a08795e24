-- Dead URLs that still get clicks or visits, linked or not. Needs --traffic.
WITH served AS (
    SELECT DISTINCT stem FROM urls WHERE outcome IN ('page', 'file', 'redirect')
)
SELECT
    url, clicks, visits, not_found, coalesce(linked, false) AS linked,
    CASE
        -- The scan is newer than a log, so its answer comes first.
        WHEN final_missing OR final_outcome IN ('loop', 'catch_all') THEN answer
        WHEN outcome IN ('page', 'file', 'redirect') THEN NULL
        WHEN not_found > 0 THEN format('returned 404 or 410 to {:,} of {:,} requests', not_found, visits + coalesce(crawler_visits, 0))
        WHEN outcome IS NULL AND not_found IS NULL AND regexp_replace(url, $STEM_SUFFIX, '') NOT IN (FROM served)
            AND NOT EXISTS (FROM build_files, scan WHERE site || file = try(url_decode(url)))
            THEN 'may be dead: the scan did not meet it'
    END AS problem
FROM traffic LEFT JOIN urls USING (url)
WHERE (clicks > 0 OR visits > 0) AND problem IS NOT NULL
UNION ALL
SELECT NULL, NULL, NULL, NULL, NULL, error('This needs --traffic.') FROM traffic HAVING count(*) = 0
ORDER BY clicks DESC, coalesce(not_found, visits) DESC, url
