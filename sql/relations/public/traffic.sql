-- A URL in the files of --traffic, whether or not the scan met it. A count is NULL if no file measures it.
CREATE VIEW traffic AS
SELECT
    url,  -- The URL. It has a query only if the scan met it with that query.
    clicks,  -- Its clicks in search results.
    impressions,  -- How often search results showed it.
    visits,  -- Its views or sessions in Analytics, or its GET requests in a log that no robot made.
    crawler_visits,  -- Its GET requests by an agent that names one of known_crawlers.
    last_crawled,  -- The time of the last of those, in UTC.
    last_status  -- The last HTTP status that a log has for it.
FROM facts.traffic
