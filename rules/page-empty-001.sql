/*
id = "CC-PAGE-EMPTY-001"
version = 1
severity = "error"
title = "A page is empty"
evidence = ["link", "sitemap"]
why = """
Visitors see a blank page or garbage. A failed build step, or a compressed file that is served as HTML, causes
this."""
fix = "Build the page again, or remove the links to it."
*/
SELECT url, if(size = 0, 'The page has no bytes', 'The page has no text') AS message
FROM pages
WHERE blank AND url IN (SELECT page FROM urls WHERE linked OR in_sitemap UNION ALL
                        SELECT final.page FROM urls u JOIN urls final ON final.url = u.final_url WHERE u.linked)
