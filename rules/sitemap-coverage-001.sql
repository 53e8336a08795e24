/*
id = "CC-SITEMAP-COVERAGE-001"
version = 3
severity = "warning"
title = "An indexable page is in no sitemap"
needs = ["complete", "sitemaps"]
coverage = "extra"
why = """
Search engines find an unlisted page later, and their reports on the sitemap say nothing about it. A later page
of a paginated list, or the archive of a date, need not be listed."""
fix = "Add the page to a sitemap, or give it noindex if it is not meant to be found."
*/
SELECT url, 'Reachable and indexable, but in no sitemap' AS message
FROM pages
WHERE reachable AND indexable AND NOT in_sitemap AND NOT list_continuation
