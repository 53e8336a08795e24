-- One robots directive that applies to a URL, for the crawler of --robots-agent.
CREATE TABLE directives AS
SELECT
    url,  -- The URL.
    artifact,  -- meta, header or robots.txt.
    agent,  -- The crawler that it addresses, or * for all.
    directive,  -- Its name, in lower case.
    value,  -- Its value, or the pattern of a Disallow.
    file,  -- The file that holds it.
    line,  -- Its line in that file.
    directive IN ('noindex', 'none') OR coalesce(until < epoch(scanned_at), false) AS noindex  -- It keeps the URL out of the index.
FROM work.stated_directives, facts.scan
WHERE NOT is_sitewide
UNION ALL
SELECT url, 'robots.txt', robots_agent, 'disallow', robots_rule[len('Disallow: ') + 1:], robots_file, robots_line, false
FROM work.addresses, facts.scan
WHERE blocked
