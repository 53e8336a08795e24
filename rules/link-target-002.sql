/*
id = "CC-LINK-TARGET-002"
version = 3
severity = "warning"
title = "A link goes through a redirect"
evidence = ["link", "answer"]
exclude_sources = true
why = "Each visit costs an extra request, and the link breaks when the redirect is removed."
fix = "Link to the URL where the redirect ends."
*/
SELECT
    url, 'Linked, but ' || answer AS message, final_url || coalesce('#' || nullif(final_fragment, ''), '') AS suggestion,
    replacement, safe
FROM urls LEFT JOIN (SELECT url, final_fragment FROM redirects) USING (url) LEFT JOIN replacements USING (url)
WHERE linked AND outcome = 'redirect' AND NOT blocked AND NOT final_missing
  AND (final_status BETWEEN 200 AND 299 AND final_outcome NOT IN ('redirect', 'loop', 'unverified') OR final_outcome IN ('outside', 'skipped'))
