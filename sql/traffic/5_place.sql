-- Each row with its origin, path and query, if it is of this site.
CREATE OR REPLACE VIEW placed AS
WITH split AS (
    SELECT
        *, CASE WHEN host IS NULL THEN getvariable('site_origin') ELSE origin END AS own_origin,
        CASE WHEN contains(target, ';') OR contains(target, '#') THEN regexp_replace(target, '(?i);j?sessionid=[^/?]*|#.*', '', 'g') ELSE target END AS address,
        decoded(split_part(address, '?', 1)) AS path
    FROM counted LEFT JOIN hosts ON bare_name = bare_host(host)
)
SELECT
    * EXCLUDE (left_out),
    CASE
        WHEN left_out IN ('unreadable', 'no_get') THEN left_out
        WHEN own_origin IS NULL OR NOT coalesce(path ^@ '/' AND regexp_matches(path, getvariable('folders')), false) THEN 'elsewhere'
        ELSE left_out
    END AS left_out
FROM split
