-- The JSON-LD nodes that describe a page. Those inside another count only where they are its own, and not, say, related products.
CREATE TABLE work.jsonld_nodes AS
WITH RECURSIVE nodes AS (
    SELECT url, line, value AS node, 0 AS depth, position FROM jsonld
    UNION ALL
    SELECT url, line, unnest(flatten(list_transform(
        json_extract(node, ['mainEntity', 'breadcrumb', 'publisher', 'video', 'review', 'hasVariant']),
        lambda property: derived.json_values(property)
    ))), depth + 1, position
    FROM nodes WHERE depth < 3
)
SELECT
    row_number() OVER () AS id, url, position, line, node, depth, node ->> '$."@id"' AS node_id,
    list_distinct(list_transform(derived.json_values(node -> '$."@type"'), lambda name: regexp_replace(name ->> '$', '.*[/:#]', ''))) AS types
FROM nodes
WHERE json_type(node) = 'OBJECT'
