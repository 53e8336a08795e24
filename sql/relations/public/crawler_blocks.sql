-- A line that keeps one crawler out of one URL: a Disallow, or a noindex that names the crawler.
CREATE VIEW crawler_blocks AS
WITH noindexes AS (
    SELECT u.id AS url_id, d.agent AS token, u.file, d.line, directive FROM derived.document_directives d JOIN derived.urls u ON served_document_id = document_id
    UNION ALL
    SELECT url_id, agent, file, line, directive FROM facts.directives WHERE url_id IS NOT NULL
)
SELECT
    agent,  -- The crawler, or * for those that robots.txt does not name.
    url,  -- The URL.
    'blocked' AS signal,  -- blocked by robots.txt, or noindex.
    source,  -- The URL of the place.
    file,  -- Its file.
    line,  -- Its line.
    rule AS note,  -- What it says.
    token  -- The crawler's name as robots.txt matches it.
FROM disallowed JOIN crawler_rules USING (rule_set, rule)
UNION ALL
SELECT DISTINCT agent, url, 'noindex', url, n.file, line, agent || ': ' || directive, token
FROM noindexes n JOIN derived.agents USING (token) JOIN derived.urls ON id = url_id
WHERE directive IN ('noindex', 'none') AND token <> '*'
