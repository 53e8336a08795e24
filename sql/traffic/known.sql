-- A host stands for the site with or without www., and at any port. The site's own origin wins over an allowed one.
CREATE TABLE hosts AS
SELECT bare_host(host) AS bare_name, arg_min(origin, (origin <> getvariable('site_origin'), origin)) AS origin FROM aliases GROUP BY ALL;

-- The URLs that are no secret: those that a scan met, and without its query each one that a search engine showed.
CREATE TABLE known AS
SELECT DISTINCT ON (spelling) decoded(url) AS spelling, url, is_scanned
FROM (
    SELECT url, true AS is_scanned FROM scanned
    UNION ALL
    SELECT rtrim(url, '/'), false FROM scanned  -- as Analytics writes a landing page
    UNION ALL
    SELECT coalesce(origin, getvariable('site_origin')) || split_part(target, '?', 1), false
    FROM exported LEFT JOIN hosts ON bare_name = bare_host(host)
    WHERE impressions IS NOT NULL AND (host IS NULL OR origin IS NOT NULL)
)
ORDER BY is_scanned DESC, url
