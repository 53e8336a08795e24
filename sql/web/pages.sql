SELECT url, title, state, in_sitemap, depth, inlinks, word_count, count(*) OVER () AS total
FROM pages
WHERE $state IN ('', state)
  AND $depth IN ('', if(reachable, least(depth, 8)::VARCHAR, 'none'))
  AND ($sitemap = '' OR indexable AND $sitemap = if(in_sitemap, if(reachable, 'both', 'listed'), if(reachable, 'reached', 'neither')))
  AND contains(lower(url || ' ' || coalesce(title, '')), lower($q))
ORDER BY url
LIMIT $limit OFFSET $offset
