SELECT
    (SELECT count(*) FROM pages WHERE reachable AND indexable) AS crawled,
    (SELECT count(DISTINCT coalesce(page, url)) FROM urls WHERE in_sitemap AND outcome <> 'skipped') AS sitemap_urls
