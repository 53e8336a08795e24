-- A known crawler, or one that robots.txt names, and how many pages it may have.
CREATE VIEW crawlers AS
WITH blocked AS (
    SELECT agent, count(DISTINCT url) AS count FROM crawler_blocks SEMI JOIN pages USING (url) GROUP BY agent
)
SELECT
    agent,  -- Its name.
    owner,  -- Who runs it, if it is known.
    purpose,  -- search, training or user, if it is known.
    (SELECT count(*) FROM pages) - coalesce(count, 0) AS allowed_pages,  -- The pages that are open to it.
    coalesce(count, 0) AS blocked_pages,  -- The pages that robots.txt, or a noindex that names it, keeps it out of.
    token  -- Its name as robots.txt matches it.
FROM (SELECT DISTINCT agent, token FROM derived.agents, facts.scan WHERE is_listed AND agent <> '*' AND recorded_version > 1)
LEFT JOIN known_crawlers USING (agent)
LEFT JOIN blocked USING (agent)
ORDER BY owner, agent
