-- A rendered document has no lines. One of its facts borrows the line at which the page's HTML has the same.
CREATE TABLE derived.html_lines AS
WITH pairs AS (
    SELECT DISTINCT document_id AS rendered_id, raw_document_id AS raw_id FROM facts.renderings WHERE document_id IS NOT NULL
), stated AS (
    FROM (
        SELECT 'link' AS fact, document_id, position, line, [usage, written] AS what FROM facts.links
        UNION ALL SELECT 'declaration', document_id, position, line, [kind, written] FROM facts.declarations
        UNION ALL SELECT 'directive', document_id, position, line, [agent, directive] FROM facts.directives
        UNION ALL SELECT 'jsonld', document_id, position, line, [block] FROM facts.jsonld
    )
    WHERE EXISTS (FROM pairs) AND document_id IN (SELECT unnest([rendered_id, raw_id]) FROM pairs)
)
SELECT rendered.fact, rendered.document_id, rendered.position, raw.line AS html_line
FROM stated rendered
JOIN pairs ON rendered_id = rendered.document_id
JOIN (SELECT document_id, fact, what, min(line) AS line FROM stated GROUP BY ALL) raw
    ON raw.document_id = raw_id AND raw.fact = rendered.fact AND raw.what = rendered.what
