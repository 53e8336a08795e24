/*
id = "CC-SITEMAP-COVERAGE-002"
version = 2
severity = "error"
title = "A page in a sitemap cannot be reached"
needs = ["complete"]
enabled = false
coverage = "missing"
replaces = "CC-ORPHAN-001"
why = """
A page that only the sitemap names gets no visitors from the site, and little weight from search engines."""
fix = "Link to the page, or take it out of the sitemap."
*/
SELECT
    pages.url, 'Listed in a sitemap, but no path of links leads to it from the entry' AS message,
    role, source, source_file, line, source_note
FROM pages
JOIN urls ON urls.page = pages.url
JOIN places ON places.url = urls.url AND signal = 'sitemap'
WHERE indexable AND NOT reachable
