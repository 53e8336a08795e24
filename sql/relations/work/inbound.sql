-- How many other pages link to each page. In one statement with work.outbound, it would set a large scan's peak memory.
CREATE TABLE work.inbound AS
WITH dead_ends AS (
    -- The nofollow of an indexable page is a signal of that page.
    SELECT id FROM derived.urls
    WHERE blocked OR url NOT IN (SELECT url FROM reached)
       OR (excluded_by IS NOT NULL AND url IN (SELECT url FROM directives WHERE directive IN ('nofollow', 'none')))
)
SELECT final_page_id AS id, count(DISTINCT source_id) AS inlinks, bool_or(is_followed AND source_id NOT IN (FROM dead_ends)) AS has_followed_link
FROM work.clicks WHERE source_id <> final_page_id GROUP BY ALL
