/*
id = "CC-REDIRECT-RESOLUTION-003"
version = 1
severity = "error"
title = "A redirect ends at no page"
why = "Visitors to the old URL get an error. Crawlers give up after 10 hops."
fix = "Redirect straight to a page that exists."
*/
SELECT
    r.url,
    if(r.hops > 10, 'Takes over 10 hops', 'Redirects to ' || r.final_url || ', which ' || final.answer) AS message,
    r.hops, r.final_url,
    'observed' AS role, hop.url AS source, hop.file AS source_file, hop.line, 'redirects to ' || hop.target AS source_note
FROM redirects r
JOIN urls final ON final.url = r.final_url
CROSS JOIN unnest(r.chain) AS step(url)
JOIN redirects hop ON hop.url = step.url
WHERE r.is_start AND NOT r.loops AND (r.hops > 10 OR final.outcome = 'dead')
