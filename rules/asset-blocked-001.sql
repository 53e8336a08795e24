/*
id = "CC-ASSET-BLOCKED-001"
version = 1
severity = "warning"
title = "robots.txt blocks a script or style sheet"
evidence = ["blocked"]
exclude_sources = true
why = "A search engine renders the page without the file, so it may see a broken or empty page."
fix = "Allow the file in robots.txt."
*/
SELECT
    target AS url, 'An indexable page needs it, but robots.txt blocks it' AS message,
    'declared' AS role, source, e.file AS source_file, line, '<' || element || '>' AS source_note, written
FROM edges e JOIN urls ON url = target
WHERE blocked AND usage IN ('script', 'style') AND source IN (SELECT url FROM pages WHERE indexable)
