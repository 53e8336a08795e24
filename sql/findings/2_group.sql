-- Rows with one URL and key make one finding. Its message and evidence are those of its first place.
CREATE OR REPLACE TABLE verdict.groups AS
SELECT row_number() OVER () AS id, *, stable_url IS DISTINCT FROM url AND rule NOT IN (SELECT rule FROM verdict.rules WHERE site_wide) AS is_page
FROM (
    SELECT DISTINCT ON (rule, url, key) rule, url, key, message, phrase, stable_url, about, replacement, safe, evidence, weight
    FROM verdict.rule_rows
    ORDER BY
        verdict.role_order(role), coalesce(source, url), coalesce(line, 0), coalesce(source_file, ''), coalesce(source_note, ''),
        coalesce(written, ''), message, phrase, evidence, stable_url, about, replacement, safe
);

-- A finding has one replacement, so it is safe only if all its rows agree.
UPDATE verdict.groups g SET safe = false
WHERE safe AND EXISTS (
    FROM verdict.rule_rows r
    WHERE (r.rule, r.url, r.key) = (g.rule, g.url, g.key) AND (r.replacement, r.safe) IS DISTINCT FROM (g.replacement, true)
);

CREATE OR REPLACE TABLE verdict.named_places AS
WITH grouped AS NOT MATERIALIZED (
    SELECT id, r.* FROM verdict.rule_rows r JOIN verdict.groups USING (rule, url, key)
), subjects AS (
    SELECT DISTINCT id, coalesce(about, url) AS url, evidence_kinds
    FROM grouped JOIN verdict.rules USING (rule) WHERE len(evidence_kinds) > 0
)
SELECT id, role, coalesce(source, url) AS url, source_file AS file, line, source_note AS note, written FROM grouped WHERE is_place
UNION ALL
SELECT id, role, coalesce(source, url), source_file, line, source_note, written
FROM places JOIN subjects USING (url)
WHERE list_contains(evidence_kinds, signal) OR list_contains(evidence_kinds, usage);

DROP TABLE verdict.rule_rows;

-- What to hold against the patterns of the exclusions. With `is_page`, the other URL variants of the page count too.
SELECT rule, url, key, is_page FROM verdict.groups JOIN verdict.rules USING (rule) WHERE has_exclusions
UNION
SELECT rule, p.url, key, true
FROM verdict.named_places p JOIN verdict.groups USING (id) JOIN verdict.rules USING (rule)
WHERE has_exclusions AND exclude_sources AND role IS DISTINCT FROM 'observed'
