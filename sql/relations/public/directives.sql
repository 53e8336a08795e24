-- One robots directive that applies to a URL, for the crawler of --robots-agent.
CREATE TABLE directives AS
WITH held AS (
    SELECT url, d.* EXCLUDE (position) REPLACE (a.file AS file) FROM derived.document_directives d JOIN work.addresses a USING (document_id)
    UNION
    -- Restrictions add up, so those of the HTML stay after rendering.
    SELECT url, d.* EXCLUDE (position) REPLACE (a.file AS file, x.document_id AS document_id)
    FROM facts.directives d JOIN facts.renderings x ON raw_document_id = d.document_id JOIN work.addresses a ON a.id = x.url_id
    WHERE x.document_id IS NOT NULL
    UNION ALL
    SELECT url, d.* EXCLUDE (position) FROM facts.directives d JOIN work.addresses a ON a.id = d.url_id
)
SELECT
    url,  -- The URL.
    artifact,  -- meta, header or robots.txt.
    agent,  -- The crawler that it addresses, or * for all.
    directive,  -- Its name, in lower case.
    value,  -- Its value, or the pattern of a Disallow.
    file,  -- The file that holds it.
    line,  -- Its line in that file.
    directive IN ('noindex', 'none') OR coalesce(until < epoch(scanned_at), false) AS noindex  -- It keeps the URL out of the index.
FROM held, facts.scan
WHERE agent IN ('*', robots_agent)
  AND NOT (ignore_preview_noindex AND artifact = 'header' AND directive IN ('noindex', 'nofollow', 'none'))
UNION ALL
SELECT url, 'robots.txt', robots_agent, 'disallow', robots_rule[len('Disallow: ') + 1:], robots_file, robots_line, false
FROM work.addresses, facts.scan
WHERE blocked
