-- The bars of the overview. `value` is what pages.sql takes to list the pages of a bar.
WITH bars AS (
    SELECT 'state' AS chart, state AS value, state AS label, (NOT indexable)::INTEGER AS rank FROM pages
    UNION ALL
    SELECT 'segment', segment, segment, 0 FROM pages
    UNION ALL
    SELECT
        'depth', if(reachable, least(depth, 8)::VARCHAR, 'none'),
        CASE WHEN NOT reachable THEN 'unreachable' WHEN depth = 0 THEN 'entry' WHEN depth = 1 THEN '1 click'
             WHEN depth < 8 THEN depth || ' clicks' ELSE '8 or more' END,
        if(reachable, least(depth, 8), 9)
    FROM pages
    UNION ALL
    SELECT 'sitemap', value, label, rank
    FROM pages JOIN (
        VALUES (true, true, 'both', 'listed and reached', 0), (false, true, 'reached', 'reached only', 1),
               (true, false, 'listed', 'listed only', 2), (false, false, 'neither', 'neither', 3)
    ) AS kinds(in_sitemap, reachable, value, label, rank) USING (in_sitemap, reachable)
    WHERE indexable
)
SELECT chart, value, label, count(*) AS count FROM bars GROUP BY chart, value, label, rank ORDER BY chart, rank, count DESC, value
