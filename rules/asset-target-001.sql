/*
id = "CC-ASSET-TARGET-001"
version = 3
severity = "error"
title = "An asset is missing"
needs = ["assets"]
replaces = "CC-ASSET-TARGET-002"
evidence = ["asset", "answer"]
markdown = true
exclude_sources = true
why = """
The page loads without this image, script, style sheet, icon, frame or media file. The same goes for a social
card image and for a feed."""
fix = "Correct the URL, or add the file to the build."
*/
SELECT
    url, 'Loaded by a page, but ' || answer || if(outcome = 'redirect' AND final_missing, ', which is missing', '') AS message,
    final_status AS status, replacement, safe
FROM urls LEFT JOIN replacements USING (url)
WHERE (final_missing OR final_outcome IN ('catch_all', 'loop', 'redirect', 'unverified')) AND NOT error_page_only
  AND list_has_any(usages, ['image', 'script', 'style', 'icon', 'frame', 'media', 'social', 'feed'])
  -- Behind an app's shell, a frame may show one of its routes.
  AND (final_missing OR final_outcome <> 'catch_all' OR NOT list_has_all(['frame', 'link'], usages))
