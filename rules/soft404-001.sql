/*
id = "CC-SOFT404-001"
version = 2
severity = "warning"
title = "A made-up path answers 200"
needs = ["probe"]
why = "A catch-all hides dead links, from this tool too, and gives search engines endless copies of one page."
fix = "Answer unknown paths with 404. On Cloudflare Pages, add a 404.html; elsewhere, narrow the rewrite."
*/
WITH hidden AS (
    SELECT url, arg_min((source_file, line), (source, line)) AS place
    FROM urls JOIN places USING (url)
    WHERE outcome = 'catch_all' AND signal IN ('link', 'asset', 'sitemap')
    GROUP BY url
    UNION ALL
    SELECT target, arg_min((d.file, line), (source, line))
    FROM declarations d JOIN urls ON urls.url = target
    WHERE outcome = 'catch_all' AND NOT (linked OR embedded OR in_sitemap)
    GROUP BY target
    UNION ALL
    SELECT final_url, arg_min((file, line), url)
    FROM redirects
    WHERE final_url IN (SELECT url FROM urls WHERE outcome = 'catch_all' AND NOT (linked OR embedded OR in_sitemap))
    GROUP BY final_url
)
SELECT
    entry_page AS url, 'A made-up path answers 200, so a dead link cannot be told from a page' AS message,
    'observed' AS role, hidden.url AS source, place[1] AS source_file, place[2] AS line,
    'only the catch-all answers ' || hidden.url AS source_note, soft_404_url AS made_up_url
FROM scan LEFT JOIN hidden ON true
WHERE soft_404_url IS NOT NULL
