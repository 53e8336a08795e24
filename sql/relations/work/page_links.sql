-- The links and frames that lead from one URL to another.
CREATE TABLE work.page_links AS
SELECT source_id, target_id, usage = 'link' AS is_click
FROM derived.links
WHERE usage IN ('link', 'frame') AND source_id <> target_id
GROUP BY ALL
