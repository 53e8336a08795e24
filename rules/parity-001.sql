/*
id = "CC-PARITY-001"
version = 2
severity = "warning"
title = "Structured data differs from the visible text"
needs = ["parity"]
why = """
Search engines take rich results away from pages whose JSON-LD says what the page does not. It runs for each
`[[parity]]` pair of the policy, on pages that have both sides. A pair that no page has is reported too."""
fix = "Fill the JSON-LD and the template from the same data."
*/
WITH pairs AS (
    SELECT unnest(getvariable('parity')::STRUCT(jsonld VARCHAR, extract VARCHAR, type VARCHAR)[], recursive := true)
), stated AS (
    SELECT
        url, jsonld, extract, min(line) AS line, bool_and(leaf.type IN ('DOUBLE', 'BIGINT', 'UBIGINT')) AS is_number,
        list(trim(regexp_replace(leaf.atom ->> '$', '[\s\x{A0}]+', ' ', 'g')) ORDER BY position, leaf.id) AS said
    FROM jsonld node JOIN pairs ON pairs.type IS NULL OR pairs.type = node.type, json_tree(node.value) leaf
    -- A step of the path passes through arrays, unless it gives an index.
    WHERE leaf.type NOT IN ('OBJECT', 'ARRAY', 'NULL') AND regexp_replace(jsonld, '"|\[\*\]', '', 'g') IN (
        replace(fullkey, '"', ''), regexp_replace(fullkey, '"|\[\d+\]', '', 'g')
    )
    GROUP BY url, jsonld, extract
), visible AS (
    SELECT url, name AS extract, min(line) AS line, list(trim(value) ORDER BY position) AS shown
    FROM extracts
    GROUP BY url, name
)
SELECT
    url, jsonld || ' ' || extract AS key,
    'JSON-LD says "' || array_to_string(said, '", "') || '", but the page shows "' || array_to_string(shown, '", "') || '"' AS message,
    unnest(['declared', 'observed']) AS role, unnest([stated.line, visible.line]) AS line,
    unnest([jsonld, extract]) AS source_note
FROM stated JOIN visible USING (url, extract)
WHERE said <> shown AND NOT (is_number AND try_cast(said AS DOUBLE[]) IS NOT DISTINCT FROM try_cast(shown AS DOUBLE[]))
UNION ALL
SELECT
    entry_page, jsonld || ' ' || extract, 'No page has both ' || jsonld || ' and the extract `' || extract || '`, so the pair is never compared',
    NULL, NULL, NULL
FROM pairs ANTI JOIN (FROM stated JOIN visible USING (url, extract)) USING (jsonld, extract), scan
WHERE complete
