/*
id = "CC-SITEMAP-INDEXABILITY-001"
version = 2
severity = "error"
title = "A sitemap lists a URL that has noindex"
evidence = ["sitemap", "noindex"]
why = """
The sitemap asks search engines to index the URL, and the URL tells them not to. One of the two is a mistake."""
fix = "Remove the noindex, or take the URL out of the sitemap."
*/
SELECT url, 'Listed in a sitemap, but has noindex' AS message
FROM urls
WHERE in_sitemap AND excluded_by = 'noindex' AND outcome IN ('page', 'file')
