-- A JSON-LD node: a block, an item of its array, or a member of its @graph.
CREATE TABLE jsonld AS
-- Each unnest selects only small columns beside it, because it copies them for every row that it makes.
WITH checked AS (
    -- json_valid accepts trailing commas, NaN and Infinity, which JSON does not have.
    SELECT
        url, position, coalesce(line, html_line) AS line, block,
        json_valid(block) AND NOT regexp_matches(regexp_replace(block, '(?s)"(?:[^"\\]|\\.)*"', '""', 'g'), '(?i),\s*[\]}]|nan|inf') AS valid
    FROM facts.jsonld JOIN derived.documents USING (document_id)
    LEFT JOIN (FROM derived.html_lines WHERE fact = 'jsonld') USING (document_id, position)
), items AS (
    SELECT url, position, line, unnest(listed) AS item, unnest(range(len(listed))) AS item_number
    FROM (SELECT url, position, line, if(json_type(block) = 'ARRAY', block -> '$[*]', [block::JSON]) AS listed FROM checked WHERE valid)
), nodes AS (
    SELECT url, position, line, item_number, unnest(graph) AS node, unnest(range(len(graph))) AS node_number
    FROM (
        SELECT url, position, line, item_number, CASE json_type(item, '$."@graph"')
            WHEN 'ARRAY' THEN item -> '$."@graph"[*]' WHEN 'OBJECT' THEN [item -> '$."@graph"'] ELSE [item]
        END AS graph
        FROM items
    )
    UNION ALL BY NAME
    SELECT url, position, line, block AS invalid_text FROM checked WHERE NOT valid
)
SELECT
    url,  -- The page.
    (row_number() OVER (PARTITION BY url ORDER BY position, item_number, node_number) - 1)::INTEGER AS position,  -- Its order on the page.
    coalesce(node ->> '$."@type"[0]', node ->> '$."@type"') AS type,  -- Its first @type.
    node AS value,  -- The node, as JSON.
    invalid_text IS NULL AS valid,  -- False for a block that is not strict JSON.
    invalid_text,  -- The text of such a block.
    line  -- The line of its <script>.
FROM nodes
