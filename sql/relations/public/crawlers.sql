-- A known crawler, or one that robots.txt names, and how many pages it may have.
CREATE VIEW crawlers AS
WITH by_rule_set AS (
    -- A long list of crawlers often shares one set, which is then counted once.
    SELECT rule_set, count(*) AS count FROM disallowed SEMI JOIN pages USING (url) GROUP BY rule_set
), disallowed_counts AS (
    SELECT agent, sum(count)::BIGINT AS count FROM derived.agents JOIN by_rule_set USING (rule_set) GROUP BY agent
), noindex_counts AS (
    SELECT agent, count(DISTINCT url) AS count
    FROM (SELECT agent, url FROM crawler_blocks SEMI JOIN pages USING (url) WHERE signal = 'noindex') n
    WHERE NOT EXISTS (FROM derived.agents a JOIN disallowed d USING (rule_set) WHERE a.agent = n.agent AND d.url = n.url)
    GROUP BY agent
)
SELECT
    agent,  -- Its name.
    owner,  -- Who runs it, if it is known.
    purpose,  -- search, training or user, if it is known.
    (SELECT count(*) FROM pages) - coalesce(d.count, 0) - coalesce(n.count, 0) AS allowed_pages,  -- The pages that are open to it.
    coalesce(d.count, 0) + coalesce(n.count, 0) AS blocked_pages,  -- The pages that robots.txt, or a noindex that names it, keeps it out of.
    token  -- Its name as robots.txt matches it.
FROM (SELECT DISTINCT agent, token FROM derived.agents WHERE is_listed AND agent <> '*' AND 'crawlers' NOT IN (SELECT need FROM unmet_needs))
LEFT JOIN known_crawlers USING (agent)
LEFT JOIN disallowed_counts d USING (agent)
LEFT JOIN noindex_counts n USING (agent)
ORDER BY owner, agent
