-- A fact that a rule may name in `needs`, and that this scan lacks.
CREATE TABLE unmet_needs AS
SELECT
    'complete' AS need,  -- As in a rule's header, or another fact that an older release did not record.
    'the scan is incomplete' AS reason  -- Why it is lacking, or NULL for a check that was not asked for.
FROM scan WHERE NOT complete
UNION ALL
SELECT 'assets', 'the scan ran with --no-assets' FROM facts.scan WHERE NOT assets
UNION ALL
SELECT 'external', NULL FROM scan WHERE NOT external
UNION ALL
SELECT 'external_anchors', NULL FROM facts.scan WHERE external_anchors IS NOT TRUE
UNION ALL
SELECT 'rendering', NULL FROM scan WHERE NOT rendered
UNION ALL
SELECT need, 'the snapshot is from a release that did not record ' || what FROM facts.unrecorded
UNION ALL
SELECT 'seconds', 'a directory scan has no response times' FROM scan WHERE mode = 'directory' AND 'seconds' NOT IN (SELECT need FROM facts.unrecorded)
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
