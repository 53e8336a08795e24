-- One entry of a sitemap.
CREATE TABLE sitemap_entries AS
SELECT
    sitemap.url AS sitemap,  -- The sitemap's URL.
    coalesce(entry.url, loc) AS url,  -- The URL that it lists.
    lastmod,  -- Its date, as written.
    s.file,  -- The sitemap's file.
    line,  -- Its line in that file.
    entry.url IS NOT NULL AS absolute  -- False for an entry that is not an absolute URL, which stays as written.
FROM facts.sitemap_entries e
JOIN facts.sitemaps s ON s.url_id = sitemap_id
JOIN facts.urls sitemap ON sitemap.id = sitemap_id
LEFT JOIN facts.urls entry ON entry.id = e.url_id
