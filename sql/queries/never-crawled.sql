-- Indexable pages that no search or AI crawler has fetched. Needs a log in --traffic.
WITH crawled AS (
    SELECT page AS url FROM traffic JOIN urls USING (url) WHERE crawler_visits > wasted_visits
)
SELECT url, segment, depth, inlinks, in_sitemap
FROM pages ANTI JOIN crawled USING (url)
WHERE indexable AND (SELECT if(count(crawler_visits) > 0, true, error('This needs --traffic, with a log that has user agents.')) FROM traffic)
ORDER BY depth, url
