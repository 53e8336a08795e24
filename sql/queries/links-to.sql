-- Who links to a page, in any spelling, or to one anchor of it. Takes $url, which may be a path.
WITH wanted AS (
    SELECT
        if(starts_with($url, '/'), regexp_extract(site, '^https?://[^/]*'), '') || split_part($url, '#', 1) AS address,
        nullif(split_part($url, '#', 2), '') AS anchor
    FROM scan
)
SELECT source, file, line, text, target, fragment
FROM edges, wanted
WHERE kind = 'link'
  AND (target = address OR target_page = (SELECT page FROM urls, wanted WHERE url = address))
  AND (anchor IS NULL OR anchor IN (fragment, try(url_decode(fragment))))
ORDER BY source, line, text
