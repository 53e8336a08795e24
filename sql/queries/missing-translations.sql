-- For each locale of the site, the pages that have no alternate in it.
WITH locales AS (
    SELECT DISTINCT lower(code) AS locale FROM hreflang WHERE lower(code) <> 'x-default'
)
SELECT locale, url, title
FROM pages p, locales
WHERE indexable
  AND NOT EXISTS (FROM hreflang h WHERE h.url = p.url AND lower(code) = locale AND target_page IS NOT NULL)
  -- A page without alternates is still in its own language.
  AND (url IN (SELECT url FROM hreflang) OR split_part(lower(lang), '-', 1) IS DISTINCT FROM split_part(locale, '-', 1))
ORDER BY locale, url
