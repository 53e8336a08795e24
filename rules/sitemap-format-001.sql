/*
id = "CC-SITEMAP-FORMAT-001"
version = 2
severity = "error"
title = "A sitemap cannot be read"
why = """
Search engines reject a sitemap that is missing, fails with a server error, is malformed, has over 50,000
entries or 50 MB, or lists itself."""
fix = "Fix the file, split it under an index, or stop declaring it."
*/
SELECT sitemap AS url, 'The sitemap ' || detail AS message, source, file AS source_file, line, kind AS flaw
FROM sitemap_flaws
WHERE fatal
