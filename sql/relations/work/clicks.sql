-- Each internal link of a page, with where it arrives and the page at which it ends.
CREATE TABLE work.clicks AS
SELECT source_id, node_id, final_page_id, is_followed
FROM work.page_links JOIN work.arrivals ON arrivals.id = target_id
WHERE is_click AND is_internal AND source_id IN (SELECT source_id FROM derived.sources)
