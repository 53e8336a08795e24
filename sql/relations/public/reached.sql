-- A page or a redirect that is reachable, with the step before it.
CREATE TABLE reached AS
WITH previous AS (
    SELECT node_id AS id, min(url) AS reached_from
    FROM work.steps step
    JOIN work.reached source ON source.id = source_id
    JOIN work.reached node ON node.id = node_id
    JOIN derived.urls u ON u.id = source_id
    WHERE node.moves = source.moves + 1 AND node.hints = source.hints + step.hints AND node.clicks = source.clicks + step.clicks
    GROUP BY node_id
)
SELECT
    url,  -- The page or redirect.
    clicks AS depth,  -- Clicks from the entry.
    reached_from  -- The URL before it on a shortest path.
FROM work.reached JOIN derived.urls USING (id) LEFT JOIN previous USING (id)
