/*
id = "CC-LINK-HOST-001"
version = 3
severity = "warning"
title = "A link or a redirect uses the www or http form of the site's address"
evidence = ["link", "redirect"]
exclude_sources = true
why = """
At best each visit costs a redirect. At worst that host serves a second copy of the site, or nothing."""
fix = "Link by path, or with the site's own scheme and host."
*/
SELECT url, if(linked, 'Linked on ', 'A redirect leads to ') || origin || ', a twin of the site' AS message, replacement, safe
FROM urls LEFT JOIN replacements USING (url)
WHERE (linked OR redirect_target) AND reason = 'twin_origin'
