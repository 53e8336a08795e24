/*
id = "CC-HOST-LEAK-001"
version = 1
severity = "error"
title = "The site points to a development or preview host"
replaces = ["CC-ASSET-MIXED-001", "CC-SITEMAP-FORMAT-001"]
exclude_sources = true
why = """
An asset, `og:url` or `Sitemap:` line names localhost, a private address or a preview. Visitors cannot reach
the first two, and a preview goes stale or disappears."""
fix = "Build the site with its public base URL. If this is a local file, add it to the site."
*/
WITH own AS (
    SELECT stem FROM urls WHERE final_outcome IN ('page', 'file')
), leaks AS (
    SELECT url, host_kind, origin, substr(stem, len(origin) + 1) AS path FROM urls WHERE host_kind IS NOT NULL
)
SELECT
    url, if(starts_with(url, 'http'), 'Is on a ' || host_kind || ' host', 'Is a file on one computer') AS message,
    'URLs are on ' || origin AS cause,
    'declared' AS role, source, file AS source_file, line, if(element = 'meta', rel, '<' || element || '>') AS source_note
FROM leaks JOIN edges ON target = url, scan
WHERE (kind = 'asset' OR usage = 'og_url')
  -- Other people publish images and widgets on the preview services too, and every site has a home page.
  AND (host_kind = 'development' OR (
      (path <> '' OR usage = 'og_url')
      AND (site_origin || path IN (FROM own) OR site[:-2] || path IN (FROM own))
  ))
UNION ALL
SELECT leaks.url, 'Is on a ' || host_kind || ' host', NULL, 'declared', r.url, r.file, line, 'Sitemap: ' || value
FROM leaks JOIN sitemaps USING (url) JOIN robots_lines r ON key = 'sitemap' AND starts_with(lower(value), leaks.origin) AND ends_with(value, path)
