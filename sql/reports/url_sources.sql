-- What refers to $url, or to another URL variant of its page.
SELECT source, file, line, kind, text, fragment, count(*) OVER () AS total
FROM edges
WHERE target IN (SELECT url FROM urls WHERE url = $url OR page = (SELECT page FROM urls WHERE url = $url))
  AND source IS DISTINCT FROM target_page
ORDER BY kind <> 'link', source, line, kind, text, fragment
LIMIT $limit
