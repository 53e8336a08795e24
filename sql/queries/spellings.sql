-- Pages that are linked under several URL variants.
SELECT page AS url, list(urls.url ORDER BY urls.url) AS linked_as
FROM urls
WHERE linked AND page IS NOT NULL
GROUP BY page
HAVING count(*) > 1
ORDER BY page
