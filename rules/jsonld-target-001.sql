/*
id = "CC-JSONLD-TARGET-001"
version = 1
severity = "warning"
title = "A breadcrumb's URL is dead"
evidence = ["breadcrumb", "answer"]
exclude_sources = true
why = "Search results show a page's breadcrumbs. Often a template makes one for a folder that has no page."
fix = "Give that level a page, correct its URL, or leave it out of the `BreadcrumbList`."
*/
SELECT url, 'A breadcrumb names it, but it ' || answer AS message, suggestion
FROM urls LEFT JOIN near_misses USING (url)
WHERE (final_missing OR final_outcome = 'loop') AND NOT blocked AND list_contains(usages, 'breadcrumb')
