-- Indexable pages that no sitemap lists.
SELECT url, title, inlinks FROM pages WHERE indexable AND NOT in_sitemap ORDER BY url
