/*
id = "CC-SITEMAP-INDEXABILITY-003"
version = 2
severity = "warning"
title = "A sitemap lists a URL that canonicalizes elsewhere"
why = """
A sitemap entry is a vote for the canonical URL. When the page votes for another, the search engine picks one
itself."""
fix = "List the canonical URL in the sitemap, or correct the canonical."
*/
SELECT places.* EXCLUDE (signal), 'Listed in a sitemap, but its canonical is ' || canonical AS message, canonical
FROM urls JOIN places USING (url)
WHERE in_sitemap AND canonicalized AND NOT blocked AND outcome IN ('page', 'file')
  AND signal IN ('sitemap', 'canonical')
