-- The clicks from the entry to $url. A long path keeps its last hundred steps.
WITH RECURSIVE path AS (
    SELECT url, reached_from, 0 AS back FROM reached WHERE url = (SELECT coalesce(page, url) FROM urls WHERE url = $url)
    UNION ALL
    SELECT r.url, r.reached_from, back + 1 FROM path JOIN reached r ON r.url = path.reached_from WHERE back < 99
)
SELECT url FROM path ORDER BY back DESC
