-- If the budget has run out, each page that was read. `kept_as` is the indexable page that it is a variant of.
SELECT u.url, if(p.indexable, p.url, NULL) AS kept_as, coalesce(p.in_sitemap, false) AS in_sitemap
FROM derived.urls u LEFT JOIN pages p ON p.url = u.page
WHERE u.format = 'html' AND EXISTS (FROM urls WHERE reason = 'max_pages')
ORDER BY u.url
