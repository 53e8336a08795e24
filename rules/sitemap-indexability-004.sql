/*
id = "CC-SITEMAP-INDEXABILITY-004"
version = 3
severity = "error"
title = "A sitemap lists a URL that is not a page of the site"
evidence = ["sitemap", "answer"]
why = """
An entry that is missing, redirects or is on another site cannot be indexed, and the page that was meant is
not listed."""
fix = "List the URL at which the page returns 200, or remove the entry."
*/
SELECT
    url, 'Listed in a sitemap, but ' || answer AS message, status,
    coalesce(suggestion, if(outcome = 'redirect' AND final_outcome = 'page', final_url, NULL)) AS suggestion
FROM urls LEFT JOIN near_misses USING (url)
WHERE in_sitemap AND NOT blocked AND (missing OR outcome IN ('redirect', 'error_page', 'outside', 'unverified'))
