/*
id = "CC-SITEMAP-COVERAGE-002"
version = 2
severity = "error"
title = "A page in a sitemap cannot be reached"
needs = ["complete"]
enabled = false
coverage = "missing"
replaces = "CC-ORPHAN-001"
evidence = ["sitemap"]
why = """
A page that only the sitemap names gets no visitors from the site, and little weight from search engines."""
fix = "Link to the page, or take it out of the sitemap."
*/
SELECT pages.url, urls.url AS about, 'Listed in a sitemap, but no links lead to it from the entry' AS message
FROM pages JOIN urls ON urls.page = pages.url
WHERE indexable AND NOT reachable AND urls.in_sitemap
