/*
id = "CC-AUDIT-SPEED-001"
version = 1
severity = "warning"
title = "A response is slow"
needs = ["seconds"]
enabled = false
order_by = "seconds"
why = """
Visitors leave a slow page, and search engines crawl a slow site less. The limit is `max_seconds`. The time is that of
one request under the scan's own load, so it differs from run to run."""
fix = "Cache the response, or find what the server waits for."

[params]
max_seconds = 2
*/
SELECT url, format('Took {:.1f} seconds', seconds) AS message, round(seconds, 3) AS seconds
FROM urls
WHERE urls.seconds > getvariable('max_seconds')
