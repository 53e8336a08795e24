-- A failed request that --fail-on-dead does not account for.
SELECT coalesce(file, url) AS subject, answer
FROM urls
WHERE outcome = 'unverified' AND url NOT IN (SELECT final_url FROM links WHERE dead)
ORDER BY url
LIMIT 1
