-- The best path to each URL: fewest hints (canonicals, alternates and rel=next), then fewest clicks, then fewest moves.
-- So depth follows links wherever any lead.
CREATE TABLE work.reached AS
WITH RECURSIVE best(id, cost) USING KEY (id) AS (
    SELECT node_id, {hints: 0, clicks: 0, moves: 0} FROM work.arrivals, facts.scan WHERE id = entry_id
    UNION ALL
    SELECT nearer.id, nearer.cost
    FROM (
        SELECT node_id AS id, min({hints: cost.hints + s.hints, clicks: cost.clicks + s.clicks, moves: cost.moves + 1}) AS cost
        FROM best JOIN work.steps s ON source_id = best.id
        GROUP BY node_id
    ) nearer
    LEFT JOIN recurring.best known USING (id)
    WHERE known.id IS NULL OR nearer.cost < known.cost
)
SELECT id, unnest(cost) FROM best
