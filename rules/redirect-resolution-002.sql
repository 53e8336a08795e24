/*
id = "CC-REDIRECT-RESOLUTION-002"
version = 3
severity = "warning"
title = "A redirect takes more than one hop"
why = "Each hop costs a request, and is one more thing that can break."
fix = "Redirect straight to the last URL."
*/
SELECT h.*, 'observed' AS role, 'Takes ' || hops || ' hops to reach ' || r.final_url AS message, hops, r.final_url
FROM redirects r JOIN redirect_hops h USING (url) JOIN urls USING (url)
WHERE NOT loops AND hops > 1 AND NOT too_long AND NOT final_missing
