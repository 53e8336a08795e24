-- URLs on which crawlers spend visits that index nothing, with the reason. Needs a log in --traffic.
WITH judged AS (
    SELECT
        *, CASE
            WHEN outcome IN ('dead', 'redirect', 'catch_all', 'error_page') THEN answer
            WHEN outcome = 'page' OR blocked THEN coalesce(excluded_by, 'is a variant of ' || nullif(page, url))
        END AS waste
    FROM traffic LEFT JOIN urls USING (url)
    WHERE outcome IS DISTINCT FROM 'file' AND url NOT LIKE '%/robots.txt'
)
SELECT
    url, if(waste IS NULL, wasted_visits, crawler_visits) AS wasted, crawler_visits, last_crawled,
    coalesce(waste, 'got a redirect or an error in the log, or had a query that the scan did not meet') AS reason
FROM judged WHERE wasted > 0
UNION ALL
SELECT NULL, NULL, NULL, NULL, error('This needs --traffic, with a log that has user agents.') FROM traffic HAVING count(crawler_visits) = 0
ORDER BY wasted DESC, url
