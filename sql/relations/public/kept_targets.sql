-- A linked document, a working redirect, a feed or a top-level sitemap, which the next release must keep.
CREATE VIEW kept_targets AS
SELECT
    url,  -- Its URL.
    kind,  -- document, redirect, feed or sitemap.
    file  -- Its file, unless it is a redirect.
FROM (
    SELECT u.url, u.file, CASE
        WHEN u.id IN (SELECT url_id FROM facts.sitemaps WHERE state = 'read')
            AND u.id NOT IN (SELECT sitemap_id FROM facts.sitemap_mentions WHERE via = 'index') THEN 'sitemap'
        WHEN u.outcome = 'file' AND list_contains(u.usages, 'feed') THEN 'feed'
        WHEN u.embedded OR u.in_repository THEN NULL
        WHEN u.outcome = 'file' AND u.linked THEN 'document'
        -- A URL with * or : stands for a pattern of the host's, which may be written anew.
        WHEN u.outcome = 'redirect' AND final.stem <> u.stem AND (u.linked OR NOT regexp_matches(u.url, '[?*]|/:'))
            AND final.outcome IN ('page', 'file', 'outside') THEN 'redirect'
    END AS kind
    FROM derived.urls u JOIN derived.urls final ON final.url = u.final_url
)
WHERE kind IS NOT NULL
