/*
id = "CC-HOST-LEAK-002"
version = 2
severity = "warning"
title = "A link goes to a development or preview copy of a page"
markdown = true
exclude_sources = true
why = """
The link was probably copied from the address bar of a local server or a preview, or from a file manager. A
translation or a menu entry on a preview host is taken for a sister site."""
fix = "Link to the page by its path."
*/
WITH elsewhere AS (
    SELECT
        url, hostname, host_kind, origin, substr(stem, len(origin) + 1) AS path,
        source, e.file, line, text, region, link_lang, written
    FROM urls JOIN edges e ON target = url
    WHERE host_kind IS NOT NULL AND (usage IN ('link', 'item') OR (kind = 'redirect' AND source IN (SELECT url FROM redirects WHERE is_used)))
), sister_sites AS (
    SELECT origin FROM elsewhere WHERE region <> 'main'
    GROUP BY origin HAVING count(DISTINCT source) > greatest(1, (SELECT count(*) FROM pages) / 2)
), own AS (
    SELECT min(page) AS replacement, substr(stem, len(origin) + 1) AS path FROM urls WHERE page IS NOT NULL GROUP BY path
)
SELECT
    url, 'Is on a ' || host_kind || ' host, and this site has that page' AS message, replacement,
    'declared' AS role, source, file AS source_file, line, 'link "' || text || '"' AS source_note, written
FROM elsewhere JOIN own USING (path)
WHERE starts_with(url, 'http') AND path <> ''
  -- A repository's Markdown is for those who run the site locally.
  AND NOT (host_kind = 'development' AND source ^@ 'repo:')
  -- A tutorial shows the address that it means.
  AND NOT contains(lower(coalesce(text, '')), hostname)
  AND NOT (host_kind = 'preview' AND (link_lang IS NOT NULL OR (region <> 'main' AND origin IN (FROM sister_sites))))
UNION ALL BY NAME
SELECT
    if(source ^@ 'repo:', source, entry_page) AS url, 'file:' AS key,
    if(source ^@ 'repo:', 'It', 'The site') || ' has file: links, which work only on one computer' AS message,
    'declared' AS role, source, file AS source_file, line, elsewhere.url AS source_note
FROM elsewhere, scan
WHERE NOT starts_with(elsewhere.url, 'http')
