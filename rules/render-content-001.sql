/*
id = "CC-RENDER-CONTENT-001"
version = 2
severity = "info"
title = "A page depends on JavaScript"
needs = ["rendering"]
why = "Crawlers that run no scripts, which include most AI crawlers, miss this content."
fix = "Render the page on the server, or at build time."
*/
WITH missed AS (
    SELECT url, 'its title' AS what FROM rendering WHERE field = 'title' AND coalesce(raw, '') = ''
    UNION ALL
    SELECT url, 'its main content' FROM rendering
    WHERE field = 'word_count' AND TRY_CAST(raw AS INTEGER) < least(10, TRY_CAST(rendered AS INTEGER) / 2)
    UNION ALL
    -- Only a link that a script made has no line.
    SELECT target_page, 'all links to it' FROM edges, scan
    WHERE kind = 'link' AND source <> target_page AND target_page <> entry_page
    GROUP BY target_page
    HAVING count(line) = 0
)
SELECT url, 'Only scripts provide ' || string_agg(what, ' and ' ORDER BY what DESC) AS message
FROM missed JOIN pages USING (url)
WHERE indexable
GROUP BY url
