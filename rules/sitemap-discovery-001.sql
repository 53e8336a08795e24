/*
id = "CC-SITEMAP-DISCOVERY-001"
version = 3
severity = "info"
title = "No sitemap is announced to search engines"
why = """
Crawlers learn of a sitemap from robots.txt, or from its submission to them. They do not guess its name."""
fix = "Publish a sitemap, and name it in a `Sitemap:` line of robots.txt."
*/
SELECT url, 'Nothing points to this sitemap' AS message
FROM sitemaps
WHERE NOT declared AND state <> 'unread' AND url NOT IN (SELECT url || '.gz' FROM sitemaps)
  AND url || '.gz' NOT IN (SELECT url FROM sitemaps WHERE declared)
UNION ALL
SELECT entry_page, 'The site has no sitemap'
FROM scan
WHERE NOT EXISTS (FROM sitemaps)
