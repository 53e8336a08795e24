/*
id = "CC-LINK-SYNTAX-001"
version = 2
severity = "warning"
title = "An href is no URL"
exclude_sources = true
why = "A browser cannot follow it. Often it holds a placeholder that no template filled in."
fix = "Correct the address."
*/
SELECT
    source AS url, places.url AS key, 'Holds an address that is no URL: ' || places.url AS message,
    role, source, source_file, line, source_note
FROM urls JOIN places USING (url)
WHERE outcome = 'invalid' AND signal IN ('link', 'asset')
