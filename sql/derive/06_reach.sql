-- How each page is reached from the entry.

-- Where a reference to each URL arrives: at a page, or at a redirect.
CREATE TABLE work.arrivals AS
SELECT
    named.id,
    coalesce(page.id, meant.id) AS node_id,
    meant.outcome IN ('page', 'redirect') AND (NOT meant.blocked OR coalesce(page.blocked, false)) AS is_open,
    coalesce(meant.reason = 'outside_path_prefix', true) OR meant.outcome = 'unrequested' AS is_internal,
    final_page.id AS final_page_id
FROM derived.urls named
JOIN derived.urls meant ON meant.url = if(named.reason = 'twin_origin', coalesce(named.counterpart, named.url), named.url)
JOIN derived.urls final ON final.url = meant.final_url
LEFT JOIN derived.urls page ON page.url = meant.page
LEFT JOIN derived.urls final_page ON final_page.url = final.page;

CREATE TABLE work.page_links AS
SELECT source_id, target_id, kind = 'link' AS is_click
FROM derived.links
WHERE (kind = 'link' OR element IN ('iframe', 'frame')) AND source_id <> target_id
GROUP BY ALL;

-- A cost orders paths by canonicals and alternates, then clicks, then steps: depth follows links where any lead.
CREATE TABLE work.steps AS
WITH moves AS (
    SELECT source_id, target_id, if(is_click, 1_000_001, 1)::BIGINT AS cost FROM work.page_links
    UNION ALL
    SELECT source.id, target.id, if(kind = 'redirect', 1, 1_000_000_000_001)
    FROM derived.other_edges e
    JOIN derived.urls source ON source.url = e.source
    JOIN derived.urls target ON target.url = e.target
)
SELECT source_id, node_id, cost
FROM moves JOIN work.arrivals ON arrivals.id = target_id
WHERE is_open AND source_id NOT IN (SELECT id FROM derived.urls WHERE blocked)
ORDER BY source_id;

CREATE TABLE work.reached AS
WITH RECURSIVE reached(id, cost) USING KEY (id) AS (
    SELECT node_id, 0::BIGINT FROM work.arrivals, facts.scan WHERE id = entry_id
    UNION ALL
    SELECT nearer.id, nearer.cost
    FROM (
        SELECT node_id AS id, min(reached.cost + steps.cost) AS cost
        FROM reached JOIN work.steps ON source_id = reached.id
        GROUP BY node_id
    ) nearer
    LEFT JOIN recurring.reached known USING (id)
    WHERE known.id IS NULL OR nearer.cost < known.cost
)
SELECT id, cost, (cost // 1_000_000 % 1_000_000)::INTEGER AS depth FROM reached;

CREATE TABLE reached AS
SELECT url, depth, reached_from
FROM work.reached JOIN derived.urls USING (id)
LEFT JOIN (
    SELECT node_id AS id, min(url) AS reached_from
    FROM work.steps
    JOIN work.reached source ON source.id = source_id
    JOIN work.reached node ON node.id = node_id
    JOIN derived.urls u ON u.id = source_id
    WHERE source.cost + steps.cost = node.cost
    GROUP BY node_id
) USING (id);
