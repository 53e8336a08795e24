-- One fault of a page or an anchor, repeated in its other languages or versions.
SELECT
    id, concat_ws(' ', rule_id, common_stem, regexp_extract(address, '[?#].*'), verdict.in_any_edition(verdict.stem_of(url)), verdict.in_any_edition(key)) AS key,
    verdict.quoted(url) || ', in each language or version: ' || advice AS title
FROM verdict.faults
QUALIFY count(DISTINCT (verdict.stem_of(url), verdict.stem_of(target))) OVER (PARTITION BY rule_id, verdict.in_any_edition(verdict.stem_of(url))) > 1
