-- A Disallow line that binds a crawler.
CREATE VIEW crawler_rules AS
SELECT
    a.agent,  -- The crawler, or * for those that robots.txt does not name.
    a.token,  -- Its name as robots.txt matches it.
    a.rule_set,  -- Crawlers that have the same rules on one origin share this number.
    'Disallow: ' || rule.value AS rule,  -- What the line says.
    a.origin || '/robots.txt' AS source,  -- The URL of the robots.txt.
    rule.file,  -- Its file.
    min(rule.line) AS line  -- The line.
FROM derived.agents a
JOIN facts.robots_lines head ON head.origin = a.origin AND head.key = 'user-agent'
    AND lower(regexp_extract(head.value, '^(\*|[A-Za-z_-]+)')) = a.obeyed
JOIN facts.robots_lines rule ON rule.origin = a.origin AND rule.group_number = head.group_number AND rule.key = 'disallow'
GROUP BY ALL
