-- What each request of a log counts as. A log without agents cannot tell a crawler.
CREATE OR REPLACE VIEW counted AS
WITH told AS (
    SELECT *, regexp_matches(agent, getvariable('crawlers'), 'i') AS is_crawler, target ^@ '/' AS is_path FROM requests
)
SELECT
    -- A request that is meant for a proxy has a whole URL.
    CASE WHEN is_path THEN host ELSE coalesce(nullif(regexp_extract(told.target, '^https?://([^/]+)', 1), ''), host) END AS host,
    CASE WHEN is_path THEN told.target ELSE regexp_extract(told.target, '^https?://[^/]+(/.*)', 1) END AS target,
    CASE
        WHEN NOT is_read THEN 'unreadable'
        WHEN method IS DISTINCT FROM 'GET' THEN 'no_get'
        -- This leaves out our own crawls too.
        WHEN NOT is_crawler AND regexp_matches(agent, '(?i)[^u]bot\b|crawl|spider|https?:|google(other|-)|probe|healthcheck|monitor') THEN 'robot'
    END AS left_out,
    NULL::BIGINT AS clicks, NULL::BIGINT AS impressions, NULL::BIGINT AS views,
    (is_crawler IS NOT TRUE)::INTEGER AS visits, is_crawler::INTEGER AS crawler_visits,
    CASE WHEN is_crawler THEN date_trunc('second', time) END AS last_crawled, status
FROM told
