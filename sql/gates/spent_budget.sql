-- If the budget has run out: each page that was read, and each linked URL that was not.
WITH only_from_others AS (
    SELECT coalesce(target_page, target) AS url, list(DISTINCT source) AS referrers
    FROM edges LEFT JOIN pages ON pages.url = source
    WHERE kind IN ('link', 'redirect', 'canonical') AND source IS DISTINCT FROM target_page
    GROUP BY ALL HAVING NOT bool_or(indexable IS NOT false)
)
SELECT
    u.url, u.reason IS DISTINCT FROM 'max_pages' AS is_read,
    if(p.indexable, p.url, NULL) AS kept_as, coalesce(p.in_sitemap, u.in_sitemap) AS in_sitemap, referrers
FROM derived.urls u LEFT JOIN pages p ON p.url = u.page LEFT JOIN only_from_others l ON l.url = coalesce(u.page, u.url)
WHERE (u.format = 'html' OR (u.reason = 'max_pages' AND NOT u.embedded)) AND EXISTS (FROM urls WHERE reason = 'max_pages')
ORDER BY u.url
