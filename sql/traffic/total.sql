-- A count is NULL only if no file measures it.
CREATE MACRO or_zero(total) AS coalesce(total, CASE WHEN count(total) OVER () > 0 THEN 0 END)::BIGINT;
SELECT
    url, bool_or(is_scanned IS NOT NULL) AS is_encoded, or_zero(sum(clicks)) AS clicks, or_zero(sum(impressions)) AS impressions,
    -- Analytics and a log count the same people.
    or_zero(greatest(sum(views), sum(visits))) AS visits, or_zero(sum(crawler_visits)) AS crawler_visits,
    max(last_crawled)::VARCHAR AS last_crawled, or_zero(sum(wasted_visits)) AS wasted_visits, sum(not_found)::BIGINT AS not_found
FROM sums WHERE left_out IS NULL GROUP BY url ORDER BY url
