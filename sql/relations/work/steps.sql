-- Each move from one page or redirect to the next.
CREATE TABLE work.steps AS
WITH moves AS (
    SELECT source_id, target_id, is_hint::INTEGER AS hints, is_click::INTEGER AS clicks FROM work.page_links
    UNION ALL
    SELECT source.id, target.id, (kind <> 'redirect')::INTEGER, 0
    FROM derived.other_edges e
    JOIN derived.urls source ON source.url = e.source
    JOIN derived.urls target ON target.url = e.target
)
SELECT source_id, node_id, hints, clicks
FROM moves JOIN work.arrivals ON arrivals.id = target_id
WHERE is_open AND source_id NOT IN (SELECT id FROM derived.urls WHERE blocked)
ORDER BY source_id
