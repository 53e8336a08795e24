-- Dead URLs that still get clicks or visits, linked or not. Needs --traffic.
WITH served AS (
    SELECT DISTINCT stem FROM urls WHERE outcome IN ('page', 'file', 'redirect')
)
SELECT
    url, clicks, visits, crawler_visits, coalesce(linked, false) AS linked,
    CASE
        WHEN final_missing OR final_outcome IN ('loop', 'catch_all') THEN answer
        WHEN outcome IN ('page', 'file', 'redirect') THEN NULL
        WHEN last_status IN (404, 410) THEN 'returned ' || last_status || ' in the log'
        -- An export has no status.
        WHEN outcome IS NULL AND last_status IS NULL AND regexp_replace(url, '(/index(\.html?)?|\.html?|/)$', '') NOT IN (FROM served)
            AND NOT EXISTS (FROM build_files, scan WHERE site || file = try(url_decode(url)))
            THEN 'may be dead: the scan did not meet it'
    END AS problem
FROM traffic LEFT JOIN urls USING (url)
WHERE (clicks > 0 OR visits > 0) AND problem IS NOT NULL
UNION ALL
SELECT NULL, NULL, NULL, NULL, NULL, error('This needs --traffic.') FROM traffic HAVING count(*) = 0
ORDER BY clicks DESC, visits DESC, url
