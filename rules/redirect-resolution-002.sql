/*
id = "CC-REDIRECT-RESOLUTION-002"
version = 1
severity = "warning"
title = "A redirect takes more than one hop"
why = "Each hop costs a request, and is one more thing that can break."
fix = "Redirect straight to the last URL."
*/
SELECT
    r.url, 'Takes ' || r.hops || ' hops to reach ' || r.final_url AS message, r.hops, r.final_url,
    'observed' AS role, hop.url AS source, hop.file AS source_file, hop.line, 'redirects to ' || hop.target AS source_note
FROM redirects r
JOIN urls final ON final.url = r.final_url
CROSS JOIN unnest(r.chain) AS step(url)
JOIN redirects hop ON hop.url = step.url
WHERE r.is_start AND NOT r.loops AND r.hops BETWEEN 2 AND 10 AND final.outcome <> 'dead'
