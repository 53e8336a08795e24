-- A URL in the files of --traffic, whether or not the scan met it. A count is NULL if no file measures it.
CREATE VIEW traffic AS
SELECT
    url,  -- The URL. It has a query only if the scan met it with that query.
    clicks,  -- Its clicks in search results.
    impressions,  -- How often search results showed it.
    visits,  -- Its views or sessions in Analytics, or its GET requests in a log whose agent does not call itself a robot.
    crawler_visits,  -- Its GET requests by an agent that names one of known_crawlers.
    last_crawled,  -- The time of the last of crawler_visits, in UTC.
    wasted_visits,  -- Those of crawler_visits that got a redirect or an error, or whose query was dropped.
    not_found  -- Its visits and crawler_visits in a log that got a 404 or 410. NULL if no log has the URL.
FROM facts.traffic
