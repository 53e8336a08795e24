-- A fact that a rule may name in `needs`, and that this scan lacks.
CREATE TABLE unmet_needs AS
SELECT
    'complete' AS need,  -- complete, assets, probe, sitemaps, external, lists, rendering, crawlers or indexable.
    'the scan is incomplete' AS reason  -- Why it is lacking, or NULL for a check that was not asked for.
FROM scan WHERE NOT complete
UNION ALL
SELECT 'assets', 'the scan ran with --no-assets' FROM facts.scan WHERE NOT assets
UNION ALL
SELECT 'external', NULL FROM scan WHERE NOT external
UNION ALL
SELECT 'rendering', NULL FROM scan WHERE NOT rendered
UNION ALL
SELECT 'crawlers', 'the snapshot is from a release that did not record robots.txt' FROM scan WHERE recorded_version = 1
UNION ALL
SELECT 'indexable', 'no page is indexable, so it judged none' WHERE NOT EXISTS (FROM pages WHERE indexable)
UNION ALL
SELECT 'lists', NULL WHERE NOT EXISTS (FROM facts.listed)
UNION ALL
SELECT 'probe', 'no made-up URL could be requested' FROM facts.scan WHERE probe_url IS NULL
UNION ALL
SELECT 'sitemaps', 'the site has no sitemap' WHERE NOT EXISTS (FROM sitemaps)
UNION ALL
SELECT 'sitemaps', min(url) || ' was not read in full'
FROM sitemaps
WHERE state <> 'read' OR url IN (SELECT sitemap FROM sitemap_flaws WHERE kind IN ('malformed', 'over_limit'))
HAVING count(*) > 0
