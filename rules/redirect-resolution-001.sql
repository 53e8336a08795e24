/*
id = "CC-REDIRECT-RESOLUTION-001"
version = 1
severity = "error"
title = "Redirects form a loop"
why = "No visitor and no crawler ever arrives at a page."
fix = "Remove or correct the redirect that leads back."
*/
SELECT
    r.url, 'Its redirects lead back to ' || r.final_url AS message, r.hops, r.final_url,
    'observed' AS role, hop.url AS source, hop.file AS source_file, hop.line, 'redirects to ' || hop.target AS source_note
FROM redirects r
CROSS JOIN unnest(r.chain) AS step(url)
JOIN redirects hop ON hop.url = step.url
WHERE r.is_start AND r.loops
