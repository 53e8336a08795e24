/*
id = "CC-ASSET-TARGET-001"
version = 2
severity = "error"
title = "An asset is missing"
needs = ["assets"]
exclude_sources = true
why = "The page shows without this image, script, style sheet, icon, frame or media file."
fix = "Correct the address, or add the file to the build."
*/
SELECT
    places.* EXCLUDE (signal), 'Loaded by a page, but ' || answer AS message,
    final_status AS status, suggestion, 'assets ' || cause AS cause
FROM urls JOIN places USING (url) LEFT JOIN near_misses USING (url)
WHERE embedded AND final_outcome IN ('dead', 'loop', 'redirect', 'unverified') AND signal IN ('asset', 'answer')
