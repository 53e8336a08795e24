-- A canonical or an alternate that is declared for a page, whether or not it counts.
CREATE TABLE declarations AS
SELECT
    elected AS url,  -- The page.
    kind,  -- canonical or hreflang.
    target,  -- The URL that it names.
    code,  -- The hreflang code.
    artifact,  -- html, header or sitemap.
    source,  -- The page or the sitemap that holds it.
    file,  -- The file that holds it.
    line,  -- Its line in that file.
    position,  -- Its order in that page, header or sitemap entry.
    in_head,  -- False for a tag after the end of <head>, which search engines ignore, unless React streams it.
    written,  -- The address as it is written.
    is_streamed  -- React streams it into the body.
FROM work.declared d JOIN work.spellings s USING (url)
WHERE outcome = 'page' AND kind <> 'refresh' AND (d.url = elected OR artifact = 'sitemap')
