-- A sample of the references without a replacement that share a clue with one that has.
WITH clues AS (
    SELECT row_number() OVER () AS clue, * FROM (
        SELECT unnest(from_json($clues, '[{
            "written": "VARCHAR", "ending": "VARCHAR", "fragment": "VARCHAR", "region": "VARCHAR", "text": "VARCHAR"
        }]'), recursive := true)
    )
), others AS NOT MATERIALIZED (
    FROM edges ANTI JOIN verdict.replaced USING (source, written) WHERE kind IN ('link', 'asset', 'mention')
), alike AS (
    SELECT clue, source, written FROM clues c JOIN others e USING (written) WHERE coalesce(c.text = e.text, true) AND coalesce(c.region = e.region, true)
    UNION
    SELECT clue, source, e.written
    FROM clues c JOIN urls u ON regexp_extract(u.url, '[^/]*/?$') = ending
    JOIN others e ON e.target = u.url AND e.fragment IS NOT DISTINCT FROM c.fragment
    WHERE coalesce(c.text = e.text, true) AND coalesce(c.region = e.region, true)
), sampled AS (
    FROM alike QUALIFY row_number() OVER (PARTITION BY clue ORDER BY md5(source), written) <= $most
)
SELECT source AS url, kind, file, line, written, target, fragment, text, region, element, []::VARCHAR[] AS replacements
FROM others SEMI JOIN sampled USING (source, written)
ORDER BY url, written, line, text
