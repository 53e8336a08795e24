-- Adds `counted` to the sums, which are all that is ever held. A query stays only where a scan met that URL.
INSERT INTO sums BY NAME
WITH split AS (
    SELECT
        *, CASE WHEN host IS NULL THEN getvariable('site_origin') ELSE origin END AS own_origin,
        CASE WHEN contains(target, ';') OR contains(target, '#') THEN regexp_replace(target, '(?i);j?sessionid=[^/?]*|#.*', '', 'g') ELSE target END AS address,
        decoded(split_part(address, '?', 1)) AS path
    FROM counted LEFT JOIN hosts ON bare_name = bare_host(host)
), placed AS (
    SELECT * REPLACE (CASE
        WHEN left_out IN ('unreadable', 'no_get') THEN left_out
        WHEN own_origin IS NULL OR NOT coalesce(path ^@ '/' AND regexp_matches(path, getvariable('folders')), false) THEN 'elsewhere'
        ELSE left_out
    END AS left_out)
    FROM split
)
SELECT
    getvariable('source') AS source, left_out,
    CASE WHEN left_out = 'elsewhere' AND own_origin IS NULL THEN nullif(regexp_extract(lower(host), '^((?:[a-z0-9-]+\.)+[a-z]+)(?::\d+)?$', 1), '') END AS other_host,
    CASE WHEN left_out IS NULL THEN coalesce(whole.url, bare.url, own_origin || without_secrets(path)) END AS url,
    CASE WHEN left_out IS NULL THEN coalesce(whole.is_scanned, bare.is_scanned) END AS is_scanned,  -- NULL if it is not known at all
    count(*) AS lines, sum(clicks) AS clicks, sum(impressions) AS impressions, sum(views) AS views,
    sum(visits) AS visits, sum(crawler_visits) AS crawler_visits, max(last_crawled) AS last_crawled,
    sum((status IN (404, 410))::INTEGER) AS not_found,
    sum(crawler_visits * (coalesce(status >= 300 AND status <> 304, false) OR (whole.url IS NULL AND contains(address, '?')))::INTEGER) AS wasted_visits
FROM placed
LEFT JOIN (FROM known WHERE contains(url, '?')) whole ON whole.spelling = own_origin || decoded(address)
LEFT JOIN known bare ON bare.spelling = own_origin || path
GROUP BY 2, 3, 4, 5
