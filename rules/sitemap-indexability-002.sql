/*
id = "CC-SITEMAP-INDEXABILITY-002"
version = 3
severity = "error"
title = "A sitemap lists a URL that robots.txt blocks"
evidence = ["sitemap", "blocked"]
why = "A crawler that may not fetch the URL cannot index its content, whatever the sitemap says."
fix = "Allow the URL in robots.txt, or take it out of the sitemap."
*/
SELECT url, 'Listed in a sitemap, but blocked by robots.txt' AS message
FROM urls JOIN signals USING (url)
WHERE in_sitemap AND signal = 'blocked'
