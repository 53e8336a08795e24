/*
id = "CC-ROBOTS-AGENT-001"
version = 1
severity = "error"
title = "A crawler's access is not what the policy promises"
needs = ["crawlers"]
why = """
One stray line of robots.txt can shut out a search engine, or let in a crawler that you have decided against.
The `[crawlers]` table of the policy states what you intend."""
fix = "Correct robots.txt or the meta tag, or change `[crawlers]`."
*/
WITH promised AS (
    SELECT *, lower(regexp_extract(name, '^[A-Za-z_-]+')) AS token
    FROM (
        SELECT unnest(getvariable('allowed_crawlers')::VARCHAR[]) AS name, true AS is_allowed
        UNION ALL
        SELECT unnest(getvariable('denied_crawlers')::VARCHAR[]), false
    )
), misspelt AS (
    -- Such a name would be judged by the group for *, and so hide what the real crawler gets.
    SELECT name, min(known.agent) AS meant
    FROM promised p JOIN crawlers known ON damerau_levenshtein(p.token, known.token) = 1
    WHERE p.token NOT IN (SELECT token FROM crawlers)
    GROUP BY name
), meant_for_search AS (
    -- A line that keeps out only the modelled crawler must not hide the page from this rule.
    SELECT url FROM pages
    WHERE indexable OR (
        NOT noindex AND coalesce(canonical = url, true) AND url NOT IN (SELECT url FROM crawler_blocks WHERE agent = '*')
    )
), blocks AS (
    -- A crawler that nothing names obeys the group for *.
    SELECT name, b.*
    FROM promised p, crawler_blocks b JOIN meant_for_search USING (url)
    WHERE b.token = p.token OR (agent = '*' AND p.token NOT IN (SELECT token FROM crawlers))
), counted AS (
    SELECT
        name, is_allowed, (SELECT count(*) FROM meant_for_search) AS total,
        count(DISTINCT url) FILTER (is_allowed OR signal = 'blocked') AS closed, min(url) AS example
    FROM promised LEFT JOIN blocks USING (name)
    GROUP BY name, is_allowed
), robots AS (
    SELECT site_origin || '/robots.txt' AS url FROM scan
)
SELECT DISTINCT
    entry_page AS url, name AS key,
    if(is_allowed,
        name || ' should be let in, but is kept out of ' || closed || ' of ' || total || ' indexable pages, such as ' || example,
        name || ' should be kept out, but robots.txt leaves it ' || total - closed || ' of ' || total || ' indexable pages'
    ) AS message,
    'observed' AS role, coalesce(source, robots.url) AS source,
    if(source IS NULL, (SELECT min(file) FROM robots_lines WHERE url = robots.url), file) AS source_file, line, note AS source_note
FROM counted LEFT JOIN blocks USING (name), scan, robots
WHERE if(is_allowed, closed > 0, closed < total) AND name NOT IN (SELECT name FROM misspelt)
UNION ALL BY NAME
SELECT entry_page AS url, name AS key, name || ' is not a known crawler. Did you mean ' || meant || '?' AS message
FROM misspelt, scan
