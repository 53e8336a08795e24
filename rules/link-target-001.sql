/*
id = "CC-LINK-TARGET-001"
version = 2
severity = "error"
title = "A link is dead"
exclude_sources = true
why = "Visitors and crawlers who follow the link get an error."
fix = "Correct the link, restore the page, or redirect its old URL."
*/
SELECT
    places.* EXCLUDE (signal), 'Linked, but ' || answer AS message,
    status, suggestion, 'link targets ' || cause AS cause
FROM urls JOIN places USING (url) LEFT JOIN near_misses USING (url)
WHERE linked AND outcome = 'dead' AND NOT blocked AND signal IN ('link', 'answer')
