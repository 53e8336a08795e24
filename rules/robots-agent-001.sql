/*
id = "CC-ROBOTS-AGENT-001"
version = 2
severity = "error"
title = "A crawler's access is not what the policy promises"
needs = ["crawlers"]
why = """
One stray line of robots.txt can shut out a search engine, or let in a crawler that you have decided against.
The `[crawlers]` table of the policy states what you intend."""
fix = "Correct robots.txt or the meta tag, or change `[crawlers]`."
*/
WITH promised AS (
    -- A crawler that nothing names obeys the group for *.
    SELECT DISTINCT name, is_allowed, coalesce(token, '*') AS token
    FROM (
        SELECT unnest(getvariable('allowed_crawlers')::VARCHAR[]) AS name, true AS is_allowed
        UNION ALL
        SELECT unnest(getvariable('denied_crawlers')::VARCHAR[]), false
    ) LEFT JOIN (SELECT token FROM crawlers) ON token = lower(regexp_extract(name, '^[A-Za-z_-]+'))
), meant_for_search AS (
    -- A line that keeps out only the modelled crawler must not hide the page from this rule.
    SELECT url FROM pages
    WHERE indexable OR (NOT noindex AND coalesce(canonical = url, true) AND url NOT IN (
        SELECT url FROM disallowed WHERE rule_set IN (SELECT rule_set FROM crawler_rules WHERE agent = '*')
    ))
), closing_rules AS (
    -- Counted for each set of rules, and not for each of the crawlers that share it.
    SELECT rule_set, rule, count(*) AS count, min(url) AS example FROM disallowed SEMI JOIN meant_for_search USING (url) GROUP BY ALL
), blocks AS (
    SELECT name, source, file, line, rule AS note, count, example
    FROM promised JOIN crawler_rules USING (token) JOIN closing_rules USING (rule_set, rule)
    UNION ALL
    -- A noindex keeps a page from an allowed crawler, but keeps no denied one out.
    SELECT name, source, file, line, note, (row_number() OVER (PARTITION BY name, url ORDER BY line, note) = 1)::INTEGER, url
    FROM promised JOIN crawler_blocks b ON b.token = lower(regexp_extract(name, '^[A-Za-z_-]+')) SEMI JOIN meant_for_search USING (url)
    WHERE is_allowed AND signal = 'noindex'
      AND NOT EXISTS (FROM crawler_rules r JOIN disallowed d USING (rule_set, rule) WHERE r.token = promised.token AND d.url = b.url)
), counted AS (
    SELECT name, is_allowed, (SELECT count(*) FROM meant_for_search) AS total, coalesce(sum(count), 0) AS closed, min(example) AS example
    FROM promised LEFT JOIN blocks USING (name)
    GROUP BY name, is_allowed
), robots AS (
    SELECT site_origin || '/robots.txt' AS url FROM scan
)
SELECT DISTINCT
    entry_page AS url, name AS key,
    if(is_allowed,
        name || ' should be let in, but is kept out of ' || closed || ' of ' || total || ' indexable pages, such as ' || counted.example,
        name || ' should be kept out, but robots.txt leaves it ' || total - closed || ' of ' || total || ' indexable pages'
    ) AS message,
    'observed' AS role, coalesce(source, robots.url) AS source,
    if(source IS NULL, (SELECT min(file) FROM robots_lines WHERE url = robots.url), file) AS source_file, line, note AS source_note
FROM counted LEFT JOIN blocks USING (name), scan, robots
WHERE if(is_allowed, closed > 0, closed < total)
