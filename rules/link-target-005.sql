/*
id = "CC-LINK-TARGET-005"
version = 2
severity = "info"
title = "A link goes to a URL that robots.txt blocks"
exclude_sources = true
why = """
Crawlers will not follow the link, and its target is not checked. That is usual for a cart or a search."""
fix = "Nothing, if the block is meant. Otherwise allow the URL in robots.txt."
*/
SELECT places.* EXCLUDE (signal), url AS stable_url, 'Linked, but blocked by robots.txt' AS message
FROM urls JOIN places USING (url)
WHERE linked AND blocked AND signal IN ('link', 'blocked') AND source IS DISTINCT FROM page
QUALIFY bool_or(role = 'declared') OVER (PARTITION BY url)
