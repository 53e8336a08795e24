/*
id = "CC-HOST-LEAK-001"
version = 2
severity = "error"
title = "The site points to a development or preview host"
replaces = ["CC-ASSET-MIXED-001", "CC-SITEMAP-FORMAT-001", "CC-HOST-LEAK-002"]
markdown = true
exclude_sources = true
why = """
An asset, `og:url`, a `Sitemap:` line or a redirect names localhost, a private address, a host without a dot or
a preview. Visitors cannot reach the first three, and a preview goes stale or disappears. A server behind a proxy
may also redirect to its inner port. A server that you scan on a development host may redirect to another port
there, unless the path is one of the site's own."""
fix = "Build and serve the site with its public base URL. If this is a local file, add it to the site."
*/
WITH own AS (
    SELECT stem FROM urls WHERE outcome IN ('page', 'file', 'redirect') AND NOT final_missing AND NOT url ^@ 'repo:'
), leaks AS (
    SELECT
        url, host_kind, origin, hostname, preview_service, error_page_only, substr(stem, len(origin) + 1) AS path,
        site_origin || path IN (FROM own) OR site[:-2] || path IN (FROM own) AS is_copy
    FROM urls, scan WHERE host_kind IS NOT NULL OR other_port
), described AS (
    SELECT *, CASE
        WHEN NOT starts_with(url, 'http') THEN 'Is a file on one computer'
        ELSE coalesce('Is on a ' || host_kind || ' host', 'Is on another port of the site''s host')
    END AS message
    FROM leaks
)
SELECT url, message, role, source, source_file, line, source_note
FROM described JOIN places USING (url)
WHERE host_kind IS NOT NULL AND (signal = 'asset' OR usage = 'og_url') AND NOT error_page_only
  -- Other people publish images and widgets on the preview services too, and every site has a home page.
  AND (NOT preview_service OR (is_copy AND (path <> '' OR usage = 'og_url')))
UNION ALL
SELECT url, message, role, source, source_file, line, source_note
FROM described JOIN places USING (url), scan
WHERE signal = 'redirect' AND host_kind IS DISTINCT FROM 'preview'
  -- A server that is scanned on a development host may have neighbours there, such as a login service.
  AND (host_kind IS NULL OR hostname IS DISTINCT FROM server_hostname OR (is_copy AND path <> ''))
UNION ALL
SELECT leaks.url, 'Is on a ' || host_kind || ' host', 'declared', r.url, r.file, line, 'Sitemap: ' || value
FROM leaks JOIN sitemaps USING (url) JOIN robots_lines r ON key = 'sitemap' AND starts_with(lower(value), leaks.origin) AND ends_with(value, path)
WHERE host_kind IS NOT NULL
