/*
id = "CC-SITEMAP-INDEXABILITY-002"
version = 2
severity = "error"
title = "A sitemap lists a URL that robots.txt blocks"
why = "A crawler that may not fetch the URL cannot index its content, whatever the sitemap says."
fix = "Allow the URL in robots.txt, or take it out of the sitemap."
*/
SELECT
    places.* EXCLUDE (signal),
    'Listed in a sitemap, but blocked by robots.txt' AS message,
    'sitemap URLs are blocked by `' || max(if(signal = 'blocked', source_note, NULL)) OVER (PARTITION BY url) || '`' AS cause
FROM urls JOIN places USING (url)
WHERE in_sitemap AND blocked AND signal IN ('sitemap', 'blocked')
