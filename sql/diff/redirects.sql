-- Each URL variant by which a lost page was known, with its successor if that is clear.
SELECT DISTINCT variant.url, suggestion, if(cause IN ('gone', 'unverified'), 'no clear successor', cause) AS reason
FROM candidate.fates() f
JOIN baseline.urls variant ON variant.page = f.url
WHERE fate = 'lost' AND NOT allowed
  AND (variant.url = f.url OR (suggestion IS NOT NULL AND (linked OR in_sitemap) AND NOT contains(variant.url, '?')))
ORDER BY ALL
