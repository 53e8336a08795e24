/*
id = "CC-ASSET-BLOCKED-001"
version = 2
severity = "warning"
title = "robots.txt blocks a script, a style sheet or the data of a page"
evidence = ["blocked"]
exclude_sources = true
why = "A search engine renders the page without the file, so it may see a broken or empty page."
fix = "Allow the file in robots.txt."
*/
SELECT
    target AS url, 'An indexable page needs it, but robots.txt blocks it' AS message,
    'declared' AS role, source, e.file AS source_file, line, if(usage = 'data', 'fetched by a script', '<' || element || '>') AS source_note,
    written, if(list_has_any(usages, ['script', 'style']), NULL, split_part(target, '?', 1)) AS stable_url  -- the query of data may hold the time
FROM edges e JOIN urls ON url = target
WHERE blocked AND usage IN ('script', 'style', 'data') AND source IN (SELECT url FROM pages WHERE indexable)
