-- A count is NULL only if no file measures it.
CREATE MACRO or_zero(total) AS coalesce(total, CASE WHEN count(total) OVER () > 0 THEN 0 END)::BIGINT;
SELECT
    url, or_zero(sum(clicks)) AS clicks, or_zero(sum(impressions)) AS impressions,
    -- Analytics and a log count the same people.
    or_zero(greatest(sum(views), sum(visits))) AS visits, or_zero(sum(crawler_visits)) AS crawler_visits,
    max(last_crawled)::VARCHAR AS last_crawled, (max(last_answer) % 1000)::INTEGER AS last_status
FROM sums WHERE left_out IS NULL GROUP BY url ORDER BY url
