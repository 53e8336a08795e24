/*
id = "CC-LINK-HOST-001"
version = 2
severity = "warning"
title = "A link uses the site's www or http twin"
exclude_sources = true
why = """
At best each visit pays for a redirect. At worst the twin serves a second copy of the site, or nothing."""
fix = "Link by path, or with the site's own scheme and host."
*/
SELECT
    places.* EXCLUDE (signal), 'Linked on ' || origin || ', a twin of the site' AS message,
    counterpart AS suggestion, 'link targets are on ' || origin AS cause
FROM urls JOIN places USING (url)
WHERE linked AND reason = 'twin_origin' AND signal = 'link'
