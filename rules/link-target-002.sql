/*
id = "CC-LINK-TARGET-002"
version = 2
severity = "warning"
title = "A link goes through a redirect"
exclude_sources = true
why = "Each visit pays for a further request, and the link dies on the day that the redirect is removed."
fix = "Link to the URL where the redirect ends."
*/
SELECT
    places.* EXCLUDE (signal), 'Linked, but ' || answer AS message, final_url AS suggestion,
    if(redirect_to = url || '/', 'link targets lack their trailing slash', NULL) AS cause
FROM urls JOIN places USING (url)
WHERE linked AND outcome = 'redirect' AND NOT blocked AND signal IN ('link', 'answer')
  AND (final_status = 200 AND final_outcome NOT IN ('redirect', 'loop', 'unverified') OR final_outcome IN ('outside', 'skipped'))
