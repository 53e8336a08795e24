-- A page that holds the whole book repeats a chapter's link, under an address of its own.
WITH links AS (
    SELECT
        id, rule_id, note, coalesce(fragment, parse_filename(stem)) AS ending,
        bool_and(regexp_matches(verdict.stem_of(p.url), '/(_?print(_page|-page|view)?|_print/.*|singlehtml)$')) OVER (PARTITION BY id) AS is_printed
    FROM verdict.faults JOIN verdict.fault_places p USING (id)
    WHERE NOT is_observed AND written IS NOT NULL
), originals AS (
    SELECT rule_id, note, ending, min(id) AS leader FROM links WHERE NOT is_printed GROUP BY ALL HAVING min(id) = max(id)
)
SELECT id, leader FROM links JOIN originals USING (rule_id, note, ending) WHERE is_printed
