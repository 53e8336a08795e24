-- A URL that a set of robots.txt rules closes, once for all the crawlers that share the set.
CREATE VIEW disallowed AS
SELECT
    rule_set,  -- As in crawler_rules.
    rule,  -- The Disallow that decides it.
    url  -- The URL.
FROM facts.robots_blocks JOIN derived.urls ON id = url_id
