-- An alternate of a page, from its HTML, a header or a sitemap.
CREATE VIEW hreflang AS
SELECT
    d.url,  -- The page that declares it.
    code,  -- The code, as written.
    target,  -- The alternate.
    page AS target_page,  -- The page that the alternate is a variant of.
    artifact,  -- html, header or sitemap.
    source,  -- The page or the sitemap that holds it.
    d.file,  -- The file that holds it.
    line,  -- Its line in that file.
    written  -- The address as it is written.
FROM declarations d JOIN derived.urls u ON u.url = target
WHERE kind = 'hreflang' AND in_head
