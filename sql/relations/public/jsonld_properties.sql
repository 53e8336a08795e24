-- A property that Google requires of one JSON-LD node, and whether the node has it.
CREATE TABLE jsonld_properties AS
WITH holders AS (
    SELECT
        id, url, line, type, written_type, property, each_of, any_of, unless,
        -- The parts of one node may stand in several blocks.
        coalesce(node ->> '$."@id"', '_:' || id) AS identity,
        if(each_of IS NULL, [node], derived.json_values(node -> ('$.' || each_of))) AS holders
    FROM work.typed_nodes JOIN required_properties USING (type)
    WHERE NOT (unless IS NOT DISTINCT FROM 'nested' AND top_type IS NOT NULL)
), referred AS (
    SELECT url, node ->> '$."@id"' AS node_id, arg_max(node, (len(node), node)) AS node
    FROM work.typed_nodes WHERE node_id IS NOT NULL GROUP BY ALL
), checked AS (
    SELECT
        id, h.url, line, type, written_type, property, each_of, any_of, identity,
        coalesce(if(each_of IS NULL, NULL, referred.node), holder) AS whole,
        -- A reference to a node that is elsewhere accuses nobody.
        json_keys(whole) <> [] AND list_has_all(['@id', '@type'], json_keys(whole)) AND list_contains(json_keys(whole), '@id') AS is_reference,
        list_filter(any_of, lambda path: derived.json_values(whole -> ('$.' || path)) <> [])[1] AS found
    FROM (SELECT * EXCLUDE (holders), unnest(if(unless = 'last', holders[:-2], holders)) AS holder FROM holders) h
    LEFT JOIN referred ON referred.url = h.url AND node_id = (holder ->> '$."@id"')
), by_node AS (
    SELECT id, url, line, type, written_type, property, each_of, any_of, identity, if(bool_and(found IS NOT NULL), min(found), NULL) AS found
    FROM checked WHERE NOT is_reference
    GROUP BY ALL
)
SELECT
    url,  -- The page.
    type,  -- The node's type, as in required_properties.
    property,  -- The property, as in required_properties.
    min(found) IS NOT NULL AS present,  -- The node has it, and it is not empty.
    concat_ws('.', each_of, coalesce(min(found), any_of[1])) AS found_as,  -- The property that the node has for it, or the usual one.
    min(written_type) AS written_type,  -- The node's own @type, which may be a subtype.
    min(line) AS line  -- The line of its <script>.
FROM by_node
GROUP BY url, type, property, each_of, any_of, identity
