/*
id = "CC-LINK-TARGET-005"
version = 2
severity = "info"
title = "A link goes to a URL that robots.txt blocks"
evidence = ["blocked"]
exclude_sources = true
why = """
Crawlers will not follow the link, and its target is not checked. That is usual for a cart or a search."""
fix = "Nothing, if the block is meant. Otherwise allow the URL in robots.txt."
*/
SELECT
    url, url AS stable_url, 'Linked, but blocked by robots.txt' AS message,
    'declared' AS role, source, e.file AS source_file, line, 'link "' || text || '"' AS source_note, written
FROM urls JOIN edges e ON target = url AND kind = 'link'
WHERE linked AND blocked AND source IS DISTINCT FROM page
