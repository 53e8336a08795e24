-- The places that findings point to, and the likely cause of a miss.
CREATE TABLE signals AS
SELECT url, 'sitemap' AS signal, sitemap AS source, file, line, 'lists it' AS note
FROM sitemap_entries
WHERE absolute
UNION ALL
SELECT url, 'blocked', origin || '/robots.txt', d.file, line, 'Disallow: ' || value
FROM directives d JOIN derived.urls USING (url)
WHERE artifact = 'robots.txt'
UNION ALL
SELECT
    url, 'noindex', url, file, line,
    if(artifact = 'meta', 'meta ' || replace(agent, '*', 'robots'), 'X-Robots-Tag') || ': ' || concat_ws(' ', directive, value)
FROM directives
WHERE noindex
UNION ALL
SELECT url, 'canonical', url, file, line, if(artifact = 'html', 'canonical: ', 'Link header: ') || target
FROM work.canonicals
UNION ALL
SELECT url, 'answer', url, coalesce(r.file, a.file), coalesce(r.line, a.line), answer
FROM derived.urls JOIN work.answers a USING (url) LEFT JOIN redirects r USING (url)
WHERE coalesce(r.line, a.line) IS NOT NULL;

CREATE VIEW places AS
SELECT
    url, signal, CASE signal WHEN 'sitemap' THEN 'declared' ELSE 'observed' END AS role,
    source, file AS source_file, line, note AS source_note
FROM signals
UNION ALL
SELECT
    target.url, kind, 'declared', source.url, source.file, line,
    CASE kind WHEN 'link' THEN 'link "' || text || '"' ELSE '<' || element || '>' END
FROM derived.links
JOIN derived.urls source ON source.id = source_id
JOIN derived.urls target ON target.id = target_id;

CREATE TABLE near_misses AS
WITH served AS (
    SELECT lower(stem) AS folded, min(coalesce(page, url)) AS suggestion, arg_min(stem, coalesce(page, url)) AS stem
    FROM derived.urls
    WHERE outcome IN ('page', 'file')
    GROUP BY ALL
), missed AS (
    SELECT url, stem, outcome, site, section, section[len(site):] AS folder
    FROM derived.urls, facts.scan
    WHERE outcome = 'dead' OR reason = 'outside_base_path'
), guesses AS (
    SELECT url, 1 AS rank, stem, NULL AS cause FROM missed WHERE outcome = 'dead'
    UNION ALL
    SELECT url, 2, site[:-2] || stem[len(site) + len(folder) - 1:], 'exist without `' || folder || '`'
    FROM missed WHERE outcome = 'dead' AND folder IS NOT NULL
    UNION ALL
    SELECT url, 3, site[:-2] || regexp_replace(stem, '^https?://[^/]*', ''), 'exist under the base path'
    FROM missed WHERE outcome = 'outside'
), found AS (
    SELECT
        url, suggestion,
        coalesce(cause, if(g.stem = served.stem, 'exist in another spelling', 'exist in another letter case')) AS cause
    FROM guesses g JOIN served ON folded = lower(g.stem)
    QUALIFY row_number() OVER (PARTITION BY url ORDER BY rank) = 1
        -- Any missing folder "exists" as the home page, so that alone is no pattern.
        AND (rank <> 2 OR bool_or(g.stem <> (SELECT site[:-2] FROM facts.scan)) OVER (PARTITION BY g.cause))
)
FROM found
UNION ALL
SELECT url, NULL, 'are under `' || folder || '`, a folder that the site lacks'
FROM missed ANTI JOIN found USING (url) ANTI JOIN (FROM derived.urls WHERE status = 200) USING (section)
WHERE folder IS NOT NULL;
