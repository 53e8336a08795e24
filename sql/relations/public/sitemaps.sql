-- A sitemap that is declared or was found.
CREATE TABLE sitemaps AS
SELECT
    url,  -- Its URL.
    file,  -- Its file.
    state,  -- read, absent or unread.
    form,  -- urlset, index, text, rss or atom, if it is well-formed.
    detail,  -- Why it is absent or unread.
    (SELECT count(*) FROM facts.sitemap_entries WHERE sitemap_id = id)::INTEGER AS entries,  -- How many pages it lists.
    id IN (SELECT sitemap_id FROM facts.sitemap_mentions WHERE via NOT IN ('name', 'file'))
        AS declared  -- robots.txt, a <link>, an index or --sitemap names it.
FROM facts.sitemaps JOIN facts.urls ON id = url_id
