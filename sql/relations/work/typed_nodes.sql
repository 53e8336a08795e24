-- Each type of each JSON-LD node. Of the nodes inside another, only those count of which Google requires something.
CREATE TABLE work.typed_nodes AS
WITH RECURSIVE nodes AS (
    SELECT url, line, value AS node, NULL::VARCHAR AS top_type, type, 0 AS depth FROM jsonld WHERE json_type(value) = 'OBJECT'
    UNION ALL
    SELECT url, line, unnest(derived.json_values(inner_value)), coalesce(top_type, type, ''), type, depth + 1
    FROM (
        SELECT url, line, top_type, type, depth, unnest(json_keys(node)) AS name, unnest(node -> '$.*') AS inner_value
        FROM nodes WHERE depth < 5 AND json_type(node) = 'OBJECT'
    )
    -- What a review is about needs only a name.
    WHERE name <> 'itemReviewed' AND contains(inner_value, '"@type"')
), typed AS (
    SELECT
        url, line, node, regexp_replace(top_type, '.*[/:#]', '') AS top_type,
        regexp_replace(unnest(derived.json_values(node -> '$."@type"')) ->> '$', '.*[/:#]', '') AS written_type
    FROM nodes
)
SELECT
    row_number() OVER () AS id, url, line, node, written_type,
    coalesce(own.type, written_type) AS type, coalesce(top.type, top_type) AS top_type
FROM typed
LEFT JOIN work.subtypes own ON own.subtype = written_type
LEFT JOIN work.subtypes top ON top.subtype = top_type
WHERE written_type <> '' AND (top_type IS NULL OR coalesce(own.type, written_type) IN (SELECT type FROM required_properties))
