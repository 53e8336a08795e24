/*
id = "CC-LINK-SYNTAX-001"
version = 2
severity = "warning"
title = "Invalid URL in href"
markdown = true
exclude_sources = true
why = "A browser cannot follow it. Often it holds a placeholder that no template filled in."
fix = "Correct the URL."
*/
SELECT source AS url, places.url AS key, 'Has an invalid URL: ' || places.url AS message, role, source, source_file, line, source_note
FROM urls JOIN places USING (url)
WHERE outcome = 'invalid' AND signal IN ('link', 'asset')
