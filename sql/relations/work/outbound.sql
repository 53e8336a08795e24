-- How many distinct internal targets each page links to.
CREATE TABLE work.outbound AS
SELECT source_id AS id, count(DISTINCT node_id) AS outlinks
FROM work.clicks WHERE source_id <> node_id GROUP BY ALL
