-- Pages over three clicks from the entry, with the path; of a longer path, its last twenty steps.
WITH RECURSIVE walk AS (
    SELECT url, depth, [url] AS path, reached_from FROM reached WHERE depth > 3
    UNION ALL
    SELECT walk.url, walk.depth, list_prepend(r.url, path), r.reached_from
    FROM walk JOIN reached r ON r.url = walk.reached_from
    WHERE len(path) < 20
)
SELECT url, depth, arg_max(path, len(path)) AS path
FROM walk
WHERE url IN (SELECT url FROM pages)
GROUP BY url, depth
ORDER BY depth DESC, url
