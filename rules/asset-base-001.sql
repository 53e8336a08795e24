/*
id = "CC-ASSET-BASE-001"
version = 2
severity = "error"
title = "A script, style sheet or image lacks the site's base path"
needs = ["assets"]
replaces = "CC-LINK-BASE-001"
evidence = ["asset"]
exclude_sources = true
why = """
The file exists under the base path, and the page asks for it outside. That works on a local server and breaks
once the site is published."""
fix = "Put the base path in front, as your generator's URL helper does."
*/
SELECT u.url, 'Is outside the base path, but exists under it' AS message, replacement, safe
FROM urls u JOIN replacements USING (url) JOIN urls meant ON meant.url = u.counterpart
WHERE u.reason = 'outside_base_path' AND meant.final_outcome = 'file' AND list_has_any(u.usages, ['script', 'style', 'image'])
  AND NOT u.error_page_only
