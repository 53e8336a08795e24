/*
id = "CC-SITEMAP-INDEXABILITY-003"
version = 3
severity = "warning"
title = "A sitemap lists a URL whose canonical is another URL"
evidence = ["sitemap", "canonical"]
why = """
A sitemap entry is a vote for the canonical URL. When the page votes for another, the search engine picks one
itself."""
fix = "List the canonical URL in the sitemap, or correct the canonical."
*/
SELECT url, 'Listed in a sitemap, but its canonical is ' || canonical AS message, canonical
FROM urls
WHERE in_sitemap AND excluded_by = 'canonicalized' AND outcome IN ('page', 'file')
