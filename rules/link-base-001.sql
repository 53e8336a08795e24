/*
id = "CC-LINK-BASE-001"
version = 3
severity = "warning"
title = "A link, a redirect or an asset lacks the site's base path"
evidence = ["link", "asset", "redirect"]
exclude_sources = true
why = """
The URL is outside the site, but the same path exists under the base path. It works on a local server and
breaks once the site is published."""
fix = "Put the base path in front, as your generator's URL helper does."
*/
SELECT u.url, 'Is outside the base path, but exists under it' AS message, replacement, safe
FROM urls u JOIN replacements USING (url)
WHERE u.reason = 'outside_base_path' AND split_part(u.url, '?', 1) <> u.origin || '/'
  AND (u.linked OR u.redirect_target OR (u.embedded AND NOT u.error_page_only))
