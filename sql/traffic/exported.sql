-- An export has its counts already.
CREATE OR REPLACE VIEW counted AS
SELECT
    host, target, NULL::VARCHAR AS left_out, clicks, impressions, views,
    NULL::INTEGER AS visits, NULL::INTEGER AS crawler_visits, NULL::TIMESTAMP AS last_crawled, NULL::INTEGER AS status
FROM exported WHERE source = getvariable('source')
