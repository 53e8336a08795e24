-- Gives findings and causes the clicks of their pages, or else the visits, and orders them by those.
SET VARIABLE has_clicks = (SELECT coalesce(sum(clicks), 0) > 0 FROM traffic);

CREATE OR REPLACE TABLE verdict.subjects AS
SELECT DISTINCT id, coalesce(page, url) AS url FROM verdict.concerned LEFT JOIN urls USING (url);

CREATE OR REPLACE TABLE verdict.landings AS
WITH namesakes AS (
    -- Analytics drops a trailing slash, and an export may have a URL variant that nothing links to.
    SELECT regexp_replace(url, $STEM_SUFFIX, '') AS stem, arg_min(url, (rank, url)) AS url
    FROM (SELECT url, 1 AS rank FROM pages UNION ALL SELECT DISTINCT url, 2 FROM verdict.subjects)
    GROUP BY stem
), landed AS (
    SELECT
        t.url, if(u.url IS NULL, namesakes.url, final.page) AS page, if(getvariable('has_clicks'), clicks, visits) AS clicks,
        coalesce(u.embedded AND final.page IS NULL, false) AS is_asset
    FROM traffic t
    LEFT JOIN urls u USING (url) LEFT JOIN urls final ON final.url = u.final_url
    LEFT JOIN namesakes ON namesakes.stem = regexp_replace(t.url, $STEM_SUFFIX, '')
)
-- A log is mostly assets, API calls and probes, which would shrink every share.
SELECT url, page, clicks FROM landed
WHERE clicks > 0 AND (getvariable('has_clicks') OR (NOT is_asset AND (page IS NOT NULL OR url IN (SELECT url FROM verdict.subjects))));

CREATE OR REPLACE TABLE verdict.shares AS
SELECT DISTINCT id, landed_on, clicks
FROM (SELECT unnest([url, page]) AS url, url AS landed_on, clicks FROM verdict.landings) JOIN verdict.subjects USING (url);

INSERT INTO verdict.weights
SELECT id, coalesce(sum(clicks), 0) FROM verdict.judged LEFT JOIN verdict.shares USING (id) GROUP BY id;

UPDATE verdict.judged f SET position = ranked.position
FROM (
    SELECT id, row_number() OVER (ORDER BY first_of_rule, clicks DESC, position) AS position
    FROM (SELECT *, min(position) OVER (PARTITION BY rule_id) AS first_of_rule FROM verdict.judged) JOIN verdict.weights USING (id)
) ranked
WHERE f.id = ranked.id;

UPDATE verdict.causes c SET clicks = ranked.clicks, position = ranked.position
FROM (
    SELECT id, coalesce(total, 0) AS clicks, row_number() OVER (ORDER BY coalesce(total, 0) DESC, position) AS position
    FROM verdict.causes LEFT JOIN (
        SELECT cause AS id, sum(clicks) AS total
        FROM (SELECT DISTINCT cause, landed_on, clicks FROM verdict.shares JOIN verdict.caused USING (id)) GROUP BY cause
    ) USING (id)
) ranked
WHERE c.id = ranked.id;

DROP TABLE verdict.shares;
DROP TABLE verdict.subjects;
SELECT if(getvariable('has_clicks'), 'clicks', 'visits'), coalesce(sum(clicks), 0) FROM verdict.landings
