/*
id = "CC-REDIRECT-RESOLUTION-001"
version = 2
severity = "error"
title = "Redirects form a loop"
why = "No visitor and no crawler ever arrives at a page."
fix = "Remove or correct the redirect that leads back."
*/
SELECT redirect_hops.*, 'observed' AS role, 'Its redirects lead back to ' || final_url AS message, hops, final_url
FROM redirects JOIN redirect_hops USING (url)
WHERE loops
