-- Links name anchors of their own page, but with the address of another. Several such links show that a template adds it.
WITH misdirected AS (
    SELECT id, common_stem, target, fragment, min(p.url) AS source
    FROM verdict.faults JOIN verdict.fault_places p USING (id) SEMI JOIN anchors a ON a.url = p.url AND a.name = fragment
    WHERE NOT is_observed
    GROUP BY ALL
), pairs AS (
    SELECT *, common_stem || ' ' || verdict.in_any_edition(verdict.stem_of(source)) AS key FROM misdirected
)
SELECT
    id, key,
    'Correct the template that puts ' || verdict.quoted(target) || ' in front of links within ' || verdict.quoted(source) || ', such as `#' || fragment || '`' AS title
FROM pairs
QUALIFY count(DISTINCT fragment) OVER (PARTITION BY key) >= 5
