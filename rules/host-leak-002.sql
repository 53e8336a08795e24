/*
id = "CC-HOST-LEAK-002"
version = 1
severity = "warning"
title = "A link goes to a development or preview copy of a page"
exclude_sources = true
why = "The link was probably copied from the address bar of a local server or a preview."
fix = "Link to the page by its path."
*/
SELECT
    u.url, 'Is on a ' || host_kind || ' host, and this site has that page' AS message, page.url AS suggestion,
    'links are on ' || origin AS cause,
    'declared' AS role, source, e.file AS source_file, line, coalesce('link "' || text || '"', '<link>') AS source_note
FROM (SELECT url, hostname, host_kind, origin, substr(stem, len(origin) + 1) AS path FROM urls WHERE host_kind IS NOT NULL) u
JOIN (SELECT min(page) AS url, substr(stem, len(origin) + 1) AS path FROM urls WHERE page IS NOT NULL GROUP BY path) page USING (path)
JOIN edges e ON target = u.url AND usage IN ('link', 'item')
-- A tutorial shows the address that it means.
WHERE path <> '' AND NOT contains(lower(coalesce(text, '')), hostname)
