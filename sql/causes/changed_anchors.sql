-- Links name several anchors of one page that it spells in another way, or that only its other languages have.
WITH missing AS (
    SELECT *, regexp_replace(lower(fragment), '[^\pL\pN]', '', 'g') AS letters FROM verdict.faults WHERE fragment IS NOT NULL
), present AS (
    SELECT url AS page, name, verdict.in_any_edition(verdict.stem_of(url)) AS common_stem, regexp_replace(lower(name), '[^\pL\pN]', '', 'g') AS letters
    FROM anchors
    WHERE url IN (SELECT url FROM pages WHERE verdict.in_any_edition(verdict.stem_of(url)) IN (SELECT common_stem FROM missing))
), explained AS (
    -- Numbers aside, since each release of a document may have a page of its own.
    SELECT
        id, fragment, 'spelling ' || regexp_replace(m.common_stem, '[\d.]+', '0', 'g') AS key,
        'Make the links to ' || verdict.quoted(target) || ' spell its anchors as it does: `#' || fragment || '` is `#' || min(name) || '`' AS title
    FROM missing m JOIN present USING (page, letters)
    GROUP BY id, fragment, m.common_stem, target
    UNION ALL
    SELECT
        id, fragment, 'translation ' || common_stem,
        'Give the headings of ' || verdict.quoted(target) || ' the ids that they have in its other languages or versions, such as `#' || fragment || '`'
    FROM missing SEMI JOIN (SELECT common_stem, name AS fragment FROM present) USING (common_stem, fragment)
)
SELECT id, key, title FROM explained
QUALIFY count(DISTINCT fragment) OVER (PARTITION BY key) >= 3
