/*
id = "CC-SITEMAP-FORMAT-003"
version = 2
severity = "warning"
title = "A sitemap has a flaw that strict readers refuse"
why = """
It was read here, but white space before `<?xml` is malformed XML, a wrong namespace makes it no sitemap, and
Google does not follow an index inside an index."""
fix = "Start the file with `<?xml`, use the sitemaps.org namespace, and list only plain sitemaps in an index."
*/
SELECT sitemap AS url, 'The sitemap ' || detail AS message, source, file AS source_file, line, kind AS flaw
FROM sitemap_flaws
WHERE sitemap NOT IN (SELECT sitemap FROM sitemap_flaws WHERE fatal)
