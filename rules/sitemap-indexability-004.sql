/*
id = "CC-SITEMAP-INDEXABILITY-004"
version = 2
severity = "error"
title = "A sitemap lists a URL that is no page of the site"
why = """
An entry that is missing, redirects or lies on another site cannot be indexed, and the page that was meant
goes unlisted."""
fix = "List the URL at which the page answers 200, or remove the entry."
*/
SELECT
    places.* EXCLUDE (signal),
    'Listed in a sitemap, but ' || answer AS message,
    status,
    coalesce(suggestion, if(outcome = 'redirect' AND final_outcome = 'page', final_url, NULL)) AS suggestion,
    'of ' || (SELECT count(*) FROM urls WHERE in_sitemap) || ' sitemap URLs ' || coalesce(
        cause,
        if(outcome = 'outside', 'are on ' || origin, NULL),
        if(redirect_to = url || '/', 'lack their trailing slash', NULL)
    ) AS cause
FROM urls JOIN places USING (url) LEFT JOIN near_misses USING (url)
WHERE in_sitemap AND NOT blocked AND signal IN ('sitemap', 'answer')
  AND outcome IN ('dead', 'redirect', 'error_page', 'outside', 'unverified')
