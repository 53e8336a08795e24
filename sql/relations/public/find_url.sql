-- The URL of the scan that a typed URL, bare host, path or file name means, if there is one.
CREATE MACRO find_url(typed) AS TABLE
WITH asked AS (
    SELECT
        split_part(trim(typed), '#', 1) AS address,
        unnest([address, regexp_extract(site, $ORIGIN) || '/' || ltrim(address, '/'), site || ltrim(address, '/')]) AS meant,
        unnest([1, 2, 3]) AS rank
    FROM scan
), spelled AS (
    SELECT
        url, rank, address, is_known, file, is_weak,
        nfc_normalize(coalesce(try(url_decode(url)), url)) AS plain,
        regexp_replace(regexp_replace(lower(plain), '^(https?://)?(www\.)?', ''), $STEM_SUFFIX, '') AS loose
    FROM (
        SELECT meant AS url, rank, address, false AS is_known, NULL AS file, NULL AS is_weak FROM asked
        UNION ALL
        SELECT url, NULL, NULL, true, file, [outcome = 'outside', page IS NULL, url IS DISTINCT FROM page] FROM urls
    )
)
SELECT
    known.url  -- The URL.
FROM spelled known, (FROM spelled WHERE NOT is_known) wish
WHERE known.is_known AND (known.loose = wish.loose OR known.file = wish.address)
ORDER BY
    known.url <> wish.address, known.file IS DISTINCT FROM wish.address, known.is_weak[1], known.plain <> wish.plain,
    known.is_weak, wish.rank, known.url
LIMIT 1
