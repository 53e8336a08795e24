-- A source of signals that two scans have not seen alike, so that a difference there proves nothing.
CREATE MACRO blind_spots(old := 'baseline', new := 'candidate') AS TABLE
SELECT
    spot.origin,  -- As in page_signals.
    spot.reason  -- Why it is not compared.
FROM (
    SELECT unnest([
        {origin: 'header', reason: CASE WHEN was.mode <> now.mode THEN 'only one of the scans asked a server' END},
        {origin: 'sitemap', reason: CASE
            WHEN NOT now.complete THEN 'the scan is incomplete'
            WHEN now.sitemaps_withheld THEN 'the site has no sitemap'
            WHEN EXISTS (FROM query_table(new || '.sitemaps') WHERE state <> 'read') THEN 'a sitemap was not read'
        END},
        {origin: 'metas', reason: CASE WHEN 'metas' IN (SELECT need FROM query_table(new || '.unmet_needs')) THEN 'the scan did not record them' END},
        {origin: 'links', reason: CASE
            WHEN NOT now.complete THEN 'the scan is incomplete'
            WHEN was.rendered > now.rendered OR now.path_prefix <> coalesce(was.path_prefix, '') OR now.excluded <> coalesce(was.excluded, '')
                THEN 'the baseline''s scan saw more of the site'
        END}
    ] || list_transform(was.extracts, lambda name: {
        origin: 'extract:' || name, reason: CASE WHEN NOT list_contains(now.extracts, name) THEN 'the scan did not record it' END
    })) AS spot
    FROM query_table(old || '.scan') was, query_table(new || '.scan') now
)
WHERE spot.reason IS NOT NULL
