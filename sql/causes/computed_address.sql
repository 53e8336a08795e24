-- Three or more pages each name a dead address that is made from their own in the same way. So a layout computes it,
-- though its source may not be at hand.
WITH paths AS (
    SELECT
        id, rule_id, address, note, p.url AS source, fragment, if(edit_column IS NULL, NULL, struct_pack(edit_file, edit_line)) AS traced,
        lower(regexp_replace(common_stem, $ORIGIN, '')) AS path,
        lower(verdict.in_any_edition(regexp_replace(verdict.stem_of(p.url), $ORIGIN, ''))) AS own,
        lower(stem) = lower(verdict.stem_of(p.url)) AS is_same_page, count(*) OVER (PARTITION BY id) AS places
    FROM verdict.faults JOIN verdict.fault_places p USING (id)
    WHERE (is_missing OR fragment IS NOT NULL) AND NOT is_observed AND rank <= 5  -- a computed address has few places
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
    SELECT DISTINCT ON (id, key) *, concat_ws(' ', rule_id, pattern, if(is_translation, NULL, note)) AS key
    FROM patterns WHERE pattern IS NOT NULL
    QUALIFY 2 * count(*) OVER (PARTITION BY id, key) >= places
    ORDER BY source, note, traced
)
SELECT
    id, key, if(count(traced) OVER alike >= least(count(*) OVER alike / 2, $PLACES_PER_FINDING), min(traced.edit_file) OVER alike, NULL) AS edit_file, min(traced.edit_line) OVER alike AS edit_line,
    if(is_translation, 'Have the layout name only the translations or versions that exist', 'Correct the ' || coalesce(note, 'address') || ' that the layout makes for each page')
        || ': ' || verdict.quoted(source) || ' names ' || verdict.quoted(address) AS title
FROM usual
WINDOW alike AS (PARTITION BY key)
QUALIFY count(DISTINCT traced) OVER alike <= 1
    -- Authors write the same link within a page by chance, and each release of a document repeats it.
    AND count(DISTINCT if(is_same_page, regexp_replace(own, '\d', '', 'g'), own)) OVER alike >= if(is_same_page, $TEMPLATE_PAGES, 3)
