-- Each type of each JSON-LD node. Inside another node, only a type that is listed counts.
CREATE TABLE work.typed_nodes AS
SELECT id, url, position, depth, coalesce(type, written_type) AS type, min(written_type) AS written_type
FROM (SELECT id, url, position, depth, unnest(types) AS written_type FROM work.jsonld_nodes)
LEFT JOIN work.subtypes ON subtype = written_type
WHERE written_type <> '' AND (
    depth = 0 OR coalesce(type, written_type) IN (SELECT type FROM required_properties UNION SELECT type FROM work.subtypes)
)
GROUP BY ALL
