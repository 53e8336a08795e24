-- How many other pages link to each page. One statement for this and work.outbound would take twice the memory.
CREATE TABLE work.inbound AS
SELECT final_page_id AS id, count(DISTINCT source_id) AS inlinks
FROM work.clicks WHERE source_id <> final_page_id GROUP BY ALL
