-- URLs that crawlers visit and cannot index, with the reason. Needs a log in --traffic.
SELECT
    url, crawler_visits, last_crawled,
    CASE
        -- The scan is newer than the log, so its answer comes first.
        WHEN outcome IN ('dead', 'redirect', 'catch_all', 'error_page') THEN answer
        WHEN outcome = 'page' OR blocked THEN coalesce(excluded_by, 'is a variant of ' || nullif(page, url))
        WHEN outcome = 'file' THEN NULL
        WHEN last_status >= 300 AND last_status <> 304 THEN 'returned ' || last_status
    END AS waste
FROM traffic LEFT JOIN urls USING (url)
WHERE crawler_visits > 0 AND waste IS NOT NULL AND url NOT LIKE '%/robots.txt'
UNION ALL
SELECT NULL, NULL, NULL, error('This needs --traffic, with a log that has user agents.') FROM traffic HAVING count(crawler_visits) = 0
ORDER BY crawler_visits DESC, url
