/*
id = "CC-PAGE-SIZE-001"
version = 1
severity = "warning"
title = "A page is longer than Googlebot reads"
why = "Googlebot reads the first 2 MB of a page, uncompressed. It never sees what follows."
fix = "Split the page, or move inline data and styles into files of their own."
*/
SELECT url, 'Has a link, canonical or directive past the first 2 MB' AS message, late_line AS line, size
FROM pages
WHERE late_line IS NOT NULL
