/*
id = "CC-EXTERNAL-LINK-001"
version = 2
severity = "error"
title = "An external link is dead"
needs = ["external"]
markdown = true
exclude_sources = true
why = """
The URL returned 404 or 410, or its host did not exist, on two separate tries. Visitors who follow the link
reach an error."""
fix = "Correct the link, point it to an archived copy, or remove it."
*/
SELECT
    x.url, 'The URL ' || answer AS message, status,
    'declared' AS role, source, e.file AS source_file, line, written,
    if(kind = 'link', 'link "' || text || '"', coalesce(usage, kind)) AS source_note
FROM external_links x JOIN edges e ON e.target = x.url
WHERE state = 'gone' AND x.url NOT IN (SELECT url FROM urls WHERE error_page_only)
