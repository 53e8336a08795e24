-- Each rendered document, and whether its scripts have changed something that counts as a signal.
CREATE TABLE work.scripted AS
WITH statements AS (
    SELECT document_id, bit_xor(DISTINCT statement) AS statements
    FROM (
        SELECT id AS document_id, hash(title, lang) AS statement FROM facts.documents
        UNION ALL SELECT document_id, hash(name, content) FROM facts.metas
        UNION ALL SELECT document_id, hash(kind, written) FROM facts.declarations
        UNION ALL SELECT document_id, hash(text) FROM facts.headings WHERE level = 1
        UNION ALL SELECT document_id, hash(block) FROM facts.jsonld
        UNION ALL SELECT document_id, hash(name, value) FROM facts.extracts
    )
    WHERE document_id IN (SELECT unnest([document_id, raw_document_id]) FROM facts.renderings)
    GROUP BY document_id
)
SELECT x.document_id, bool_or(raw.statements IS DISTINCT FROM rendered.statements) AS signals_by_script
FROM facts.renderings x
JOIN statements rendered USING (document_id)
LEFT JOIN statements raw ON raw.document_id = raw_document_id
GROUP BY ALL
