CREATE TABLE sitemap_entries AS
SELECT sitemap.url AS sitemap, coalesce(entry.url, loc) AS url, lastmod, s.file, line, entry.url IS NOT NULL AS absolute
FROM facts.sitemap_entries e
JOIN facts.sitemaps s ON s.url_id = sitemap_id
JOIN facts.urls sitemap ON sitemap.id = sitemap_id
LEFT JOIN facts.urls entry ON entry.id = e.url_id;

CREATE TABLE sitemaps AS
SELECT
    url, file, state, form, detail,
    (SELECT count(*) FROM facts.sitemap_entries WHERE sitemap_id = id)::INTEGER AS entries,
    id IN (SELECT sitemap_id FROM facts.sitemap_mentions WHERE via NOT IN ('name', 'file')) AS declared
FROM facts.sitemaps JOIN facts.urls ON id = url_id;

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
SELECT *, kind IN ('absent', 'malformed', 'over_limit', 'cycle') AS fatal FROM flaws;
