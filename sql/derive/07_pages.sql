-- Pages, and what they hold.
CREATE TABLE pages AS
WITH clicks AS (
    SELECT source_id, node_id, final_page_id
    FROM work.page_links JOIN work.arrivals ON arrivals.id = target_id
    WHERE is_click AND is_internal AND source_id IN (SELECT source_id FROM derived.sources)
), inbound AS (
    SELECT final_page_id AS id, count(DISTINCT source_id) AS inlinks
    FROM clicks WHERE source_id <> final_page_id GROUP BY ALL
), outbound AS (
    SELECT source_id AS id, count(DISTINCT node_id) AS outlinks
    FROM clicks WHERE source_id <> node_id GROUP BY ALL
)
SELECT
    u.url, u.file, title, description, lang, u.canonical, u.noindex, u.blocked,
    NOT (u.blocked OR u.noindex OR u.canonicalized) AS indexable,
    CASE WHEN u.blocked THEN 'blocked' WHEN u.noindex THEN 'noindex' WHEN u.canonicalized THEN 'canonicalized'
         ELSE 'indexable' END AS state,
    u.url IN (SELECT page FROM derived.urls WHERE in_sitemap AND page IS NOT NULL) AS in_sitemap,
    r.url IS NOT NULL AS reachable,
    r.depth,
    coalesce(inlinks, 0)::INTEGER AS inlinks,
    coalesce(outlinks, 0)::INTEGER AS outlinks,
    word_count, heading_count, content_hash, structure_hash, body_hash, u.section
FROM derived.sources s
JOIN derived.urls u ON u.id = source_id
JOIN facts.documents d ON d.id = s.document_id
LEFT JOIN reached r ON r.url = u.url
LEFT JOIN inbound ON inbound.id = u.id
LEFT JOIN outbound ON outbound.id = u.id
ORDER BY u.url;

CREATE VIEW derived.documents AS
SELECT document_id, url FROM derived.sources JOIN derived.urls ON id = source_id;

CREATE VIEW anchors AS SELECT url, name FROM facts.anchors JOIN derived.documents USING (document_id);

CREATE VIEW headings AS
SELECT url, position, level, text, line FROM facts.headings JOIN derived.documents USING (document_id);

CREATE VIEW extracts AS
SELECT url, name, value, position, line FROM facts.extracts JOIN derived.documents USING (document_id);

CREATE VIEW headers AS
SELECT url, name, value, h.file, line FROM facts.headers h JOIN derived.urls ON id = url_id;

CREATE VIEW hreflang AS
SELECT d.url, code, target, page AS target_page, artifact, source, d.file, line
FROM declarations d JOIN derived.urls u ON u.url = target
WHERE kind = 'hreflang' AND in_head;

CREATE TABLE jsonld AS
WITH blocks AS (
    SELECT url, position, line, block, if(json_valid(block), block::JSON, NULL) AS value
    FROM facts.jsonld JOIN derived.documents USING (document_id)
), items AS (
    SELECT *, unnest(listed) AS item, generate_subscripts(listed, 1) AS item_number
    FROM (SELECT *, if(json_type(value) = 'ARRAY', value -> '$[*]', [value]) AS listed FROM blocks)
), nodes AS (
    SELECT *, unnest(graph) AS node, generate_subscripts(graph, 1) AS node_number
    FROM (
        SELECT *, CASE json_type(item, '$."@graph"')
            WHEN 'ARRAY' THEN item -> '$."@graph"[*]' WHEN 'OBJECT' THEN [item -> '$."@graph"'] ELSE [item]
        END AS graph
        FROM items
    )
)
SELECT
    url,
    (row_number() OVER (PARTITION BY url ORDER BY position, item_number, node_number) - 1)::INTEGER AS position,
    coalesce(node ->> '$."@type"[0]', node ->> '$."@type"') AS type,
    node AS value,
    value IS NOT NULL AS valid,
    if(value IS NULL, block, NULL) AS invalid_text,
    line
FROM nodes;

CREATE TABLE canonicals AS
WITH RECURSIVE declared AS (
    SELECT c.*, target.page AS target_page, target.canonicalized AS leads_on
    FROM work.canonicals c JOIN pages USING (url) JOIN derived.urls target ON target.url = c.target
), jumps AS (
    -- Each round doubles the distance. Whatever is still landed on after a million steps lies on a cycle.
    SELECT url, target_page, 0 AS round FROM declared WHERE target <> url AND leads_on
    UNION ALL
    SELECT a.url, b.target_page, a.round + 1 FROM jumps a JOIN jumps b ON b.url = a.target_page WHERE a.round < 20
)
SELECT
    url, target, artifact, file, line,
    url IN (SELECT target_page FROM jumps WHERE round = 20) AS in_cycle
FROM declared;
