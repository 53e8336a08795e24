-- Who links to a page, in any URL variant, or to one anchor of it. Takes $url, which may be a path.
WITH wanted AS (
    SELECT url, page, nullif(split_part($url, '#', 2), '') AS anchor FROM find_url($url) JOIN urls USING (url)
)
SELECT source, file, line, text, target, fragment
FROM edges, wanted
WHERE kind = 'link' AND (target = url OR target_page = page)
  AND (anchor IS NULL OR anchor IN (fragment, try(url_decode(fragment))))
ORDER BY source, line, text
