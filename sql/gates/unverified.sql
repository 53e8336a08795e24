-- The requests that failed, less those of links that --fail-on-dead fails the gate for.
SELECT subject, answer, count(*) OVER () AS total
FROM (
    SELECT url, coalesce(file, url) AS subject, answer, status, failure FROM urls WHERE outcome = 'unverified'
    UNION ALL
    -- A sitemap has no response of its own, and may lie behind a redirect or outside --path-prefix.
    SELECT url, url, coalesce(regexp_replace(detail, '^it ', ''), 'is a sitemap that could not be read'), NULL, NULL
    FROM derived.urls LEFT JOIN sitemaps USING (url)
    WHERE unread AND outcome <> 'unverified' AND id IN (SELECT url_id FROM facts.url_states WHERE unrequested = 'failed')
)
WHERE NOT ($fail_on_dead AND status IS NULL AND url IN (SELECT final_url FROM links WHERE dead))
ORDER BY failure IS DISTINCT FROM 'given_up', url
LIMIT 1
