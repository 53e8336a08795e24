-- Only one page refers to these addresses, and neither a link nor a sitemap leads to that page.
WITH referred AS (
    SELECT id, min(p.url) AS source
    FROM verdict.fault_places p JOIN (SELECT id, url AS subject FROM verdict.faults WHERE is_missing) USING (id)
    WHERE NOT is_observed AND p.url <> subject
    GROUP BY id HAVING min(p.url) = max(p.url)
)
SELECT id, source AS key, 'Remove ' || verdict.quoted(source) || ', which no link leads to, or correct its dead addresses' AS title
FROM referred SEMI JOIN (SELECT url AS source FROM pages, scan WHERE complete AND NOT reachable AND NOT in_sitemap) USING (source)
QUALIFY count(*) OVER (PARTITION BY source) >= 3
