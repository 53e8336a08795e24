/*
id = "CC-ROBOTS-EFFECTIVE-002"
version = 2
severity = "warning"
title = "robots.txt hides a noindex"
evidence = ["noindex", "blocked"]
why = "A crawler that may not fetch the URL never sees its noindex, and may still index the bare address."
fix = "Allow the URL in robots.txt, so that the noindex is seen."
*/
SELECT url, 'Has noindex, but robots.txt keeps crawlers from seeing it' AS message
FROM urls
WHERE noindex AND blocked AND (url = page OR outcome = 'file')
