-- The requests that failed, less those of links that --fail-on-dead fails the gate for.
SELECT subject, answer, count(*) OVER () AS total
FROM (
    SELECT url, coalesce(file, url) AS subject, answer, status, failure FROM urls WHERE outcome = 'unverified'
    UNION ALL
    SELECT url, url, regexp_replace(detail, '^it ', ''), NULL, NULL FROM sitemaps SEMI JOIN (FROM urls WHERE reason = 'failed') USING (url)
)
WHERE NOT ($fail_on_dead AND status IS NULL AND url IN (SELECT final_url FROM links WHERE dead))
ORDER BY failure IS DISTINCT FROM 'given_up', url
LIMIT 1
