/*
id = "CC-LINK-HOST-001"
version = 2
severity = "warning"
title = "A link uses the www or http form of the site's address"
evidence = ["link"]
exclude_sources = true
why = """
At best each visit costs a redirect. At worst that host serves a second copy of the site, or nothing."""
fix = "Link by path, or with the site's own scheme and host."
*/
SELECT url, 'Linked on ' || origin || ', a twin of the site' AS message, counterpart AS suggestion, 'link targets are on ' || origin AS cause
FROM urls
WHERE linked AND reason = 'twin_origin'
