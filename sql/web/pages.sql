SELECT url, title, state, if(indexable, 'fine', 'warning') AS tone, in_sitemap, depth, inlinks, word_count, url AS natural_order
FROM pages
WHERE ($state IN ('', state) OR ($state = 'not indexable' AND NOT indexable))
  AND $segment IN ('', segment)
  AND $section IN ('', coalesce(section[len((SELECT site FROM scan)):], '/'))
  AND $depth IN ('', if(reachable, least(depth, 8)::VARCHAR, 'none'))
  AND ($sitemap = '' OR indexable AND $sitemap = if(in_sitemap, if(reachable, 'both', 'listed'), if(reachable, 'reached', 'neither')))
  AND triage.has(concat_ws(' ', url, title, file), $q)
