-- The URLs that are no secret: those that the scan met, and without its query each one that a search engine showed.
INSERT INTO known
SELECT DISTINCT ON (spelling) decoded(url) AS spelling, url, is_scanned
FROM (
    SELECT url, true AS is_scanned FROM scanned
    UNION ALL
    SELECT coalesce(origin, getvariable('site_origin')) || split_part(target, '?', 1), false
    FROM exported LEFT JOIN hosts ON bare_name = bare_host(host)
    WHERE coalesce(clicks, impressions) IS NOT NULL AND (host IS NULL OR origin IS NOT NULL)
)
ORDER BY is_scanned DESC, url
