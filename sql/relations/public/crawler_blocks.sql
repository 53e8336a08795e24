-- A line that keeps one crawler out of one URL: a Disallow, or a noindex that names the crawler.
CREATE VIEW crawler_blocks AS
WITH disallows AS (
    SELECT a.agent, a.token, a.rule_set, a.origin, rule.file, min(rule.line) AS line, 'Disallow: ' || rule.value AS note
    FROM derived.agents a
    JOIN facts.robots_lines head ON head.origin = a.origin AND head.key = 'user-agent'
        AND lower(regexp_extract(head.value, '^(\*|[A-Za-z_-]+)')) = a.obeyed
    JOIN facts.robots_lines rule ON rule.origin = a.origin AND rule.group_number = head.group_number AND rule.key = 'disallow'
    GROUP BY ALL
), noindexes AS (
    SELECT r.url_id, d.agent AS token, r.file, d.line, directive FROM facts.directives d JOIN facts.responses r USING (document_id)
    UNION ALL
    SELECT url_id, agent, file, line, directive FROM facts.directives WHERE url_id IS NOT NULL
)
SELECT
    agent,  -- The crawler, or * for those that robots.txt does not name.
    url,  -- The URL.
    'blocked' AS signal,  -- blocked by robots.txt, or noindex.
    d.origin || '/robots.txt' AS source,  -- The URL of the place.
    d.file,  -- Its file.
    line,  -- Its line.
    note,  -- What it says.
    token  -- The crawler's name as robots.txt matches it.
FROM facts.robots_blocks b JOIN disallows d ON d.rule_set = b.rule_set AND note = b.rule JOIN derived.urls ON id = url_id
UNION ALL
SELECT DISTINCT agent, url, 'noindex', url, n.file, line, agent || ': ' || directive, token
FROM noindexes n JOIN derived.agents USING (token) JOIN derived.urls ON id = url_id
WHERE directive IN ('noindex', 'none') AND token <> '*'
