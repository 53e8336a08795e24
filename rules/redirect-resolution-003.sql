/*
id = "CC-REDIRECT-RESOLUTION-003"
version = 3
severity = "error"
title = "A redirect or a rewrite does not end at a page"
replaces = "CC-LINK-TARGET-001"
why = "Visitors to the old URL get an error, or the site's error page. Crawlers give up after 10 hops."
fix = "Redirect straight to a page that exists."
*/
SELECT
    h.*, 'observed' AS role, hops, r.final_url,
    if(too_long, 'Takes more hops than a crawler follows', 'Redirects to ' || final.url || ', which ' || final.answer) AS message
FROM redirects r JOIN redirect_hops h USING (url) JOIN urls start USING (url) JOIN urls final ON final.url = r.final_url
WHERE NOT loops AND (too_long OR start.final_missing)
UNION ALL BY NAME
SELECT url, 'observed' AS role, file AS source_file, line, 'The host ' || detail AS message
FROM host_flaws
WHERE url IS NOT NULL
