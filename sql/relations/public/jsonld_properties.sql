-- A property that Google requires of one JSON-LD node, and whether the node has it.
CREATE TABLE jsonld_properties AS
WITH nodes AS (
    SELECT *, bool_or(depth > 0) OVER (PARTITION BY url, coalesce(node_id, '_:' || id)) AS is_nested FROM work.jsonld_nodes
), wanted AS (
    SELECT
        id, nodes.url, line, type, written_type, property, each_of, any_of, unless,
        if(each_of IS NULL, [node], derived.json_values(node -> ('$.' || each_of))) AS subjects
    FROM nodes JOIN work.typed_nodes USING (id) JOIN required_properties USING (type)
    WHERE NOT (is_nested AND unless IS NOT DISTINCT FROM 'nested')
), checked AS (
    SELECT
        * EXCLUDE (subject), subject ->> '$."@id"' AS node_id, derived.first_property(subject, any_of) AS found,
        node_id IS NOT NULL AND list_has_all(['@id', '@type'], json_keys(subject)) AS is_reference
    FROM (
        SELECT * EXCLUDE (subjects), unnest(subjects) AS subject, unless = 'last' AND generate_subscripts(subjects, 1) = len(subjects) AS is_exempt
        FROM wanted
    )
), same_id AS (
    -- The parts of one node may stand in several places.
    SELECT url, node_id, any_of, min(derived.first_property(node, any_of)) AS found
    FROM (SELECT DISTINCT url, node_id, any_of FROM checked) JOIN work.jsonld_nodes USING (url, node_id)
    WHERE NOT list_has_all(['@id', '@type'], json_keys(node))
    GROUP BY ALL
)
SELECT
    url,  -- The page.
    type,  -- The node's type, as in required_properties.
    property,  -- The property, as in required_properties.
    bool_and(coalesce(c.found, same_id.found) IS NOT NULL OR is_exempt IS TRUE) AS present,  -- The node has it, and it is not empty.
    concat_ws('.', each_of, coalesce(min(c.found), min(same_id.found), any_of[1])) AS found_as,  -- The property that the node has for it, or the usual one.
    written_type,  -- The node's own @type, which may be a subtype.
    line  -- The line of its <script>.
FROM checked c LEFT JOIN same_id USING (url, node_id, any_of)
-- A reference to a node on another page accuses nobody.
WHERE NOT is_reference OR same_id.url IS NOT NULL
GROUP BY id, url, type, property, each_of, any_of, written_type, line
