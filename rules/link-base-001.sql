/*
id = "CC-LINK-BASE-001"
version = 2
severity = "warning"
title = "A link or an asset forgets the site's base path"
exclude_sources = true
why = """
The URL lies outside the site, yet the same path exists under the base. It works on a local server and breaks
once published."""
fix = "Put the base path in front, as the generator's URL helper does."
*/
SELECT
    places.* EXCLUDE (signal), 'Lies outside the base path, but exists under it' AS message,
    meant.url AS suggestion, 'URLs lack the base path' AS cause
FROM urls u JOIN places USING (url) JOIN urls meant ON meant.url = u.counterpart
WHERE u.reason = 'outside_base_path' AND split_part(u.url, '?', 1) <> u.origin || '/'
  AND meant.final_outcome IN ('page', 'file') AND signal IN ('link', 'asset')
