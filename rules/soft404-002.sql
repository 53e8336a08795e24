/*
id = "CC-SOFT404-002"
version = 2
severity = "warning"
title = "A page says \"not found\" and returns 200"
why = "Link checkers take it for a working page, and search engines report it as a soft 404."
fix = "Return 404 for it, or restore its content."

[params]
max_words = 50
*/
WITH first_headings AS (
    SELECT url, arg_min(text, position) AS heading, arg_min(line, position) AS line
    FROM headings WHERE url IN (SELECT url FROM pages WHERE word_count < getvariable('max_words')) GROUP BY url
), sayings AS (
    SELECT url, unnest([title, heading]) AS saying, unnest([NULL, line]) AS line
    FROM pages LEFT JOIN first_headings USING (url)
    WHERE word_count < getvariable('max_words') AND (reachable OR indexable)
)
SELECT url, 'Returns 200, but says "' || saying || '"' AS message, line
FROM sayings
WHERE regexp_matches(saying, '(?i)(^|[\s(\[])404($|[\s)\]:!]|[.,]($|\s))|\bnot found\b')
QUALIFY row_number() OVER (PARTITION BY url ORDER BY line NULLS LAST) = 1
