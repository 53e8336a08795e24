-- Something that is wrong with a sitemap file.
CREATE TABLE sitemap_flaws AS
WITH RECURSIVE mentions AS (
    SELECT sitemap.url AS sitemap, via, source.url AS source, file, line, lastmod
    FROM facts.sitemap_mentions
    JOIN facts.urls sitemap ON sitemap.id = sitemap_id
    LEFT JOIN facts.urls source ON source.id = source_id
), nested AS (
    SELECT m.* FROM mentions m JOIN sitemaps ON url = sitemap WHERE via = 'index' AND form = 'index'
), below AS (
    SELECT source, sitemap FROM nested
    UNION
    SELECT below.source, nested.sitemap FROM below JOIN nested ON nested.source = below.sitemap
), dates AS (
    SELECT sitemap, lastmod, e.file, line FROM sitemap_entries e JOIN sitemaps s ON s.url = sitemap WHERE form = 'urlset'
    UNION ALL
    SELECT source, lastmod, file, line FROM mentions WHERE via = 'index'
), flaws AS (
    SELECT url AS sitemap, kind, f.detail, url AS source, file, line
    FROM facts.sitemap_flaws f JOIN facts.sitemaps ON url_id = sitemap_id JOIN facts.urls ON id = sitemap_id
    UNION ALL
    SELECT sitemap, 'invalid_date', 'has a lastmod that is not a W3C date: "' || lastmod || '"', sitemap, file, line
    FROM dates
    WHERE NOT regexp_full_match(lastmod, '\d{4}(-\d\d(-\d\d(T([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?)?)?')
       OR (lastmod IS NOT NULL AND try_cast((lastmod || '-01-01')[:10] AS DATE) IS NULL)
    UNION ALL
    SELECT sitemap, 'relative_address', 'is named by a relative URL in robots.txt, which crawlers ignore', source, m.file, m.line
    FROM mentions m JOIN robots_lines r ON r.url = source AND r.line = m.line
    WHERE via = 'robots.txt' AND NOT regexp_matches(value, '(?i)^https?://')
    UNION ALL
    SELECT url, 'absent', if(declared, 'is declared, but ', '') || detail, source, m.file, line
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
    kind,  -- absent, malformed, over_limit, cycle, leading_space, wrong_namespace, nested_index, invalid_date or relative_address.
    detail,  -- The flaw in words.
    source,  -- The URL where it shows.
    file,  -- That URL's file.
    line,  -- The line in that file.
    kind IN ('absent', 'malformed', 'over_limit', 'cycle') AS fatal  -- A search engine rejects the sitemap for it.
FROM flaws
