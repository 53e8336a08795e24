SELECT rule_id, severity, url, message
FROM findings
WHERE split_part(url, '#', 1) IN (SELECT url FROM urls WHERE url = $url OR page = (SELECT page FROM urls WHERE url = $url))
ORDER BY list_position(['error', 'warning', 'info'], severity), rule_id, url, key
