-- How many other pages link to each page. In one statement with work.outbound, it would set a large scan's peak memory.
CREATE TABLE work.inbound AS
SELECT final_page_id AS id, count(DISTINCT source_id) AS inlinks
FROM work.clicks WHERE source_id <> final_page_id GROUP BY ALL
