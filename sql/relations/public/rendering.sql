-- One difference between a page's HTML and the page as its scripts leave it.
CREATE TABLE rendering AS
WITH versions AS (
    SELECT url, unnest([raw_document_id, x.document_id]) AS document_id, unnest([false, true]) AS is_rendered
    FROM facts.renderings x JOIN derived.urls ON id = url_id
    WHERE x.document_id IS NOT NULL AND (url = page OR outcome = 'redirect')
), declared AS (
    SELECT v.*, kind, arg_min(coalesce(target.url, v.url), position) AS target
    FROM versions v JOIN facts.declarations USING (document_id) LEFT JOIN facts.urls target ON target.id = target_id
    WHERE in_head AND kind <> 'hreflang'
    GROUP BY ALL
), fields AS (
    SELECT
        url, is_rendered,
        unnest(['title', 'description', 'word_count', 'links', 'noindex']) AS field,
        unnest([title, description, word_count::VARCHAR, link_count::VARCHAR, (document_id IN (
            SELECT document_id FROM facts.directives, facts.scan
            WHERE directive IN ('noindex', 'none') AND agent IN ('*', robots_agent) AND document_id IS NOT NULL
        ))::VARCHAR]) AS value
    FROM versions JOIN facts.documents ON id = document_id
    UNION ALL
    SELECT url, is_rendered, replace(kind, 'refresh', 'redirect'), target FROM declared
)
SELECT
    url,  -- The page.
    field,  -- title, description, canonical, noindex, word_count, links or redirect.
    any_value(value) FILTER (NOT is_rendered) AS raw,  -- Its value in the HTML.
    any_value(value) FILTER (is_rendered) AS rendered  -- Its value after rendering.
FROM fields
GROUP BY url, field
HAVING raw IS DISTINCT FROM rendered AND (field = 'redirect' OR url IN (SELECT url FROM pages))
ORDER BY url, field
