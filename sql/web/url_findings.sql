SELECT position
FROM triage.findings
WHERE split_part(url, '#', 1) IN (SELECT url FROM urls WHERE url = $url OR page = (SELECT page FROM urls WHERE url = $url))
ORDER BY position
LIMIT 50
