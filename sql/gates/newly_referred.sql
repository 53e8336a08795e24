-- URLs that the main content of a further page refers to.
WITH content_edges AS (
    SELECT 'now' AS release, source, target, fragment, region FROM candidate.edges
    WHERE kind IN ('link', 'asset') AND region IN ('main', 'body')
    UNION ALL
    SELECT 'before', coalesce(successor, source), here, fragment, region
    FROM baseline.edges
    JOIN candidate.old_urls() o ON o.url = target
    LEFT JOIN (SELECT url, successor FROM candidate.fates(suggest := false)) f ON f.url = source
    WHERE kind IN ('link', 'asset') AND region IN ('main', 'body')
), referrers AS (
    SELECT url, source, bool_or(release = 'before') AS is_old, bool_or(region = 'main') AS in_main
    FROM (SELECT unnest([target, target || '#' || fragment]) AS url, * FROM content_edges WHERE target IN (
        SELECT split_part(unnest(from_json($urls, '["VARCHAR"]')), '#', 1)
    ))
    GROUP BY url, source
)
SELECT url FROM referrers
GROUP BY url
HAVING bool_or(NOT is_old AND in_main)
    -- Where pages have no landmarks, what most of them had is navigation.
    OR (bool_or(NOT is_old) AND count(*) FILTER (is_old) < greatest(3, (SELECT count(*) FROM baseline.pages) / 2))
