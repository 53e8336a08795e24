-- Three or more pages each name a dead address that is made from their own in the same way. So a layout computes it,
-- though its source may not be at hand.
WITH paths AS (
    SELECT
        id, rule_id, address, note, p.url AS source, fragment,
        lower(regexp_replace(common_stem, $ORIGIN, '')) AS path, lower(verdict.in_any_edition(regexp_replace(verdict.stem_of(p.url), $ORIGIN, ''))) AS own,
        lower(stem) = lower(verdict.stem_of(p.url)) AS is_same_page, count(*) OVER (PARTITION BY id) AS places
    FROM verdict.faults JOIN verdict.fault_places p USING (id)
    WHERE (is_missing OR fragment IS NOT NULL) AND NOT is_observed
), patterns AS (
    SELECT
        *, path = own AND NOT is_same_page AND fragment IS NULL AS is_translation,
        CASE
            WHEN path = own THEN '{page}'
            WHEN own <> '' AND contains(path, own) THEN replace(path, own, '{page}')
            WHEN len(parse_filename(own)) > 3 AND contains(path, parse_filename(own)) THEN replace(path, parse_filename(own), '{name}')
        END || coalesce('#' || fragment, '') AS pattern
    FROM paths
), usual AS (
    -- Each language has its own text for the link.
    SELECT id, concat_ws(' ', rule_id, pattern, if(is_translation, NULL, note)) AS key, min((source, address, note, is_translation)) AS example, min(own) AS own,
        bool_or(is_same_page) AS is_same_page
    FROM patterns WHERE pattern IS NOT NULL
    GROUP BY id, key HAVING 2 * count(*) >= any_value(places)
)
SELECT
    id, key,
    if(example[4], 'Have the layout name only the translations or versions that exist', 'Correct the ' || coalesce(example[3], 'address') || ' that the layout makes for each page')
        || ': ' || verdict.quoted(example[1]) || ' names ' || verdict.quoted(example[2]) AS title
FROM usual
-- Authors write the same link within a page by chance, and each release of a document repeats it.
QUALIFY count(DISTINCT if(is_same_page, regexp_replace(own, '\d', '', 'g'), own)) OVER (PARTITION BY key) >= if(is_same_page, $TEMPLATE_PAGES, 3)
