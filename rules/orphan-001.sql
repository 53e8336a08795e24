/*
id = "CC-ORPHAN-001"
version = 1
severity = "warning"
title = "No link leads to an indexable page"
needs = ["complete"]
why = "Visitors cannot find the page, and search engines give it little weight."
fix = "Link to it, give it noindex, or remove it."
*/
SELECT url, 'Indexable, but no link leads to it' AS message, 'orphans are under ' || section AS cause
FROM pages
WHERE indexable AND NOT reachable
