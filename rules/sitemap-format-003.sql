/*
id = "CC-SITEMAP-FORMAT-003"
version = 3
severity = "warning"
title = "A sitemap has a flaw that strict readers reject"
why = """
It was read here, but white space before `<?xml` is malformed XML, and an element in another namespace has no
meaning. Google follows neither a relative `Sitemap:` line nor an index inside an index, and it ignores a
`lastmod` that is not a W3C date."""
fix = """
Start the file with `<?xml`, use the exact namespaces, give robots.txt the full URL, list only plain sitemaps in
an index, and write dates as `2026-01-31` or `2026-01-31T18:00:00Z`."""
*/
SELECT sitemap AS url, 'The sitemap ' || detail AS message, source, file AS source_file, line, kind AS flaw
FROM sitemap_flaws
WHERE sitemap NOT IN (SELECT sitemap FROM sitemap_flaws WHERE fatal)
