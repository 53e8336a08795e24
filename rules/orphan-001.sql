/*
id = "CC-ORPHAN-001"
version = 2
severity = "warning"
title = "An indexable page cannot be reached"
needs = ["complete"]
why = "Visitors cannot find the page, and search engines give it little weight."
fix = "Link to it, give it noindex, or remove it."
*/
SELECT url, 'Indexable, but no links lead to it from the entry' AS message, 'orphans are under ' || section AS cause
FROM pages
WHERE indexable AND NOT reachable
