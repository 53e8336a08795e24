-- Drops the places that an exclusion matches, and puts the rest in order. A finding without a place points to its own file.
CREATE OR REPLACE TABLE verdict.ranked_places AS
WITH excused_places AS (
    SELECT id, x.url, false AS is_observed
    FROM verdict.excused x JOIN verdict.groups USING (rule, key) JOIN verdict.rules USING (rule)
    WHERE exclude_sources AND x.is_page
), kept AS NOT MATERIALIZED (
    FROM (SELECT *, role IS NOT DISTINCT FROM 'observed' AS is_observed FROM verdict.named_places)
    ANTI JOIN excused_places USING (id, url, is_observed)
), files AS (
    SELECT url, any_value(file) AS file
    FROM (SELECT url, file FROM urls UNION ALL SELECT url, file FROM sitemaps) WHERE file IS NOT NULL GROUP BY url
), filled AS (
    SELECT p.* REPLACE (coalesce(nullif(p.file, ''), files.file) AS file)
    FROM (
        SELECT *, true AS is_named FROM kept
        UNION ALL BY NAME
        SELECT id, url, false AS is_observed, false AS is_named FROM verdict.groups ANTI JOIN (SELECT DISTINCT id FROM kept) USING (id)
    ) p
    LEFT JOIN files USING (url)
)
SELECT
    *,
    -- What was observed is counted apart, so that a report of the first few places has both kinds.
    row_number() OVER (
        PARTITION BY id, is_observed
        ORDER BY verdict.role_order(role), url, coalesce(line, 0), coalesce(file, ''), coalesce(note, ''), coalesce(written, '')
    ) AS rank
FROM filled;

CREATE OR REPLACE TABLE verdict.judged AS
WITH counts AS (
    SELECT
        id, count(*) AS source_count,
        bool_or(is_named AND NOT is_observed) AS is_referred_to
    FROM verdict.ranked_places
    GROUP BY id
), replaced AS (
    SELECT unnest(replaces) AS rule_id, url FROM verdict.groups JOIN verdict.rules USING (rule)
)
SELECT
    id, rule_id, rule_version, severity, url, key, coalesce(nullif(message, ''), title) AS message, evidence, source_count,
    phrase, replacement, safe, coalesce(about, url) AS address, nullif(stable_url, '') AS own_stable_url,
    EXISTS (FROM verdict.excused x WHERE (x.rule, x.url, x.key, x.is_page) = (g.rule, g.url, g.key, g.is_page))
        OR (NOT is_referred_to AND id IN (SELECT id FROM verdict.named_places WHERE role IS DISTINCT FROM 'observed')) AS is_excluded,
    row_number() OVER (
        ORDER BY list_position(['error', 'warning', 'info'], severity), rule, coalesce(weight, 0) DESC, url, key
    ) AS position
FROM verdict.groups g JOIN verdict.rules USING (rule) JOIN counts USING (id) ANTI JOIN replaced USING (rule_id, url);

DROP TABLE verdict.named_places;

CREATE OR REPLACE VIEW verdict.findings AS
SELECT * EXCLUDE (own_stable_url) FROM verdict.judged JOIN verdict.identities USING (id);

SELECT id, rule_id, url, key, own_stable_url, is_excluded FROM verdict.judged
