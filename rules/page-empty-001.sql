/*
id = "CC-PAGE-EMPTY-001"
version = 2
severity = "error"
title = "A page is empty, or shows an error screen"
evidence = ["link", "sitemap"]
why = """
Visitors see a blank page, garbage or an error screen. The usual causes are a failed build step, a compressed file that is
served as HTML, and a script that fails or does not get its data."""
fix = "Build the page again, fix its script, or remove the links to it."
*/
SELECT
    url,
    CASE
        WHEN size = 0 THEN 'The page has no bytes'
        WHEN blank THEN 'The page has no text'
        ELSE 'The page ' || breakdown
    END AS message
FROM pages
WHERE (blank OR breakdown IS NOT NULL) AND url IN (
    SELECT final.page FROM urls u JOIN urls final ON final.url = u.final_url WHERE u.linked OR u.in_sitemap
    UNION ALL SELECT entry_page FROM scan
    UNION ALL SELECT final.page FROM listed_urls JOIN urls u ON u.url = checked_url JOIN urls final ON final.url = u.final_url
)
