/*
id = "CC-CANONICAL-PRESENCE-001"
version = 2
severity = "info"
title = "An indexable page has no canonical"
why = "Without one, a search engine chooses among the page's URL variants and query strings by itself."
fix = "Add a canonical tag that names the page's own URL."
*/
SELECT url, 'Has no canonical' AS message
FROM pages
WHERE indexable AND canonical IS NULL AND EXISTS (FROM canonicals)
UNION ALL
SELECT entry_page, 'No page of the site has a canonical'
FROM scan
WHERE NOT EXISTS (FROM canonicals) AND EXISTS (FROM pages WHERE indexable)
