/*
id = "CC-CANONICAL-COLLAPSE-001"
version = 3
severity = "error"
title = "Most pages name the entry page as their canonical"
needs = ["complete"]
why = "One fixed canonical in a shared template asks search engines to drop all pages but the first."
fix = "Have the template write each page's own URL."

[params]
min_pages = 3
*/
WITH entry AS (
    SELECT url, stem FROM urls JOIN scan ON url = entry_page
), others AS (
    SELECT p.url, entry.url AS entry_page, target.page IS NOT DISTINCT FROM entry.url AS defers, c.file, c.line
    FROM pages p
    JOIN urls own USING (url)
    LEFT JOIN canonicals c USING (url)
    LEFT JOIN urls target ON target.url = c.target, entry
    -- The entry page's own numbered pages may well defer to it.
    WHERE NOT p.noindex AND NOT (starts_with(own.stem, entry.stem) AND regexp_full_match(own.stem[len(entry.stem) + 1:],
        '(/((page|p|seite|pagina)[/-]?|index)?\d+)?'))
), counted AS (
    SELECT *, count(*) OVER () AS total, sum(defers::INTEGER) OVER () AS deferring FROM others
)
SELECT
    entry_page AS url, deferring || ' of ' || total || ' other pages name it as their canonical' AS message,
    'declared' AS role, counted.url AS source, file AS source_file, line
FROM counted
WHERE defers AND deferring >= getvariable('min_pages') AND 2 * deferring > total
