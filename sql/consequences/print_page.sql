-- A page that holds the whole book repeats a chapter's link, under an address of its own.
WITH links AS (
    SELECT
        id, rule_id, note, coalesce(fragment, parse_filename(stem)) AS ending,
        bool_and(regexp_matches(verdict.stem_of(p.url), '/(_?print(_page|-page|view)?|_print/.*|all|single(html|page)?)$')) OVER (PARTITION BY id) AS is_printed
    FROM verdict.faults JOIN verdict.fault_places p USING (id)
    WHERE NOT is_observed AND written IS NOT NULL
)
SELECT DISTINCT copy.id, original.id AS leader
FROM (FROM links WHERE is_printed) copy JOIN (FROM links WHERE NOT is_printed) original USING (rule_id, note, ending)
