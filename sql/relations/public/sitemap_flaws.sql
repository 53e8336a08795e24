-- Something that is wrong with a sitemap file.
CREATE TABLE sitemap_flaws AS
WITH RECURSIVE mentions AS (
    SELECT sitemap.url AS sitemap, via, source.url AS source, file, line
    FROM facts.sitemap_mentions
    JOIN facts.urls sitemap ON sitemap.id = sitemap_id
    LEFT JOIN facts.urls source ON source.id = source_id
), nested AS (
    SELECT m.* FROM mentions m JOIN sitemaps ON url = sitemap WHERE via = 'index' AND form = 'index'
), below AS (
    SELECT source, sitemap FROM nested
    UNION
    SELECT below.source, nested.sitemap FROM below JOIN nested ON nested.source = below.sitemap
), flaws AS (
    SELECT url AS sitemap, kind, f.detail, url AS source, file, line
    FROM facts.sitemap_flaws f JOIN facts.sitemaps ON url_id = sitemap_id JOIN facts.urls ON id = sitemap_id
    UNION ALL
    SELECT url, 'absent', 'is declared, but ' || detail, source, m.file, line
    FROM sitemaps JOIN mentions m ON sitemap = url
    WHERE state = 'absent'
    UNION ALL
    SELECT
        n.source,
        if(back.source IS NULL, 'nested_index', 'cycle'),
        if(back.source IS NULL, 'lists another index, ', 'lists itself, by way of ') || n.sitemap,
        n.source, file, line
    FROM nested n LEFT JOIN below back ON back.source = n.sitemap AND back.sitemap = n.source
)
SELECT
    sitemap,  -- The sitemap's URL.
    kind,  -- absent, malformed, over_limit, cycle, leading_space, wrong_namespace or nested_index.
    detail,  -- The flaw in words.
    source,  -- The URL where it shows.
    file,  -- That URL's file.
    line,  -- The line in that file.
    kind IN ('absent', 'malformed', 'over_limit', 'cycle') AS fatal  -- A search engine rejects the sitemap for it.
FROM flaws
