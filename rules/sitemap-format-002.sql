/*
id = "CC-SITEMAP-FORMAT-002"
version = 2
severity = "error"
title = "A sitemap has entries that are not absolute URLs"
why = "The sitemap protocol has no relative URLs, so search engines drop such entries."
fix = "Give the generator the site's full address, so that each entry starts with https://."
*/
SELECT
    sitemap AS url, 'The sitemap has entries that are not absolute URLs' AS message,
    sitemap AS source, file AS source_file, line, '"' || sitemap_entries.url || '"' AS source_note
FROM sitemap_entries
WHERE NOT absolute
