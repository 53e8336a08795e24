/*
id = "CC-EXTERNAL-LINK-002"
version = 2
severity = "info"
title = "An external link could not be verified"
needs = ["external"]
markdown = true
exclude_sources = true
why = """
The other site blocks bots, needs a login, or failed to respond. The link may well work in a browser."""
fix = "Open the link in a browser. To stop asking for it, pass --exclude."
*/
SELECT
    x.url, 'The URL ' || answer AS message, status,
    'declared' AS role, source, e.file AS source_file, line, written,
    if(kind = 'link', 'link "' || text || '"', coalesce(usage, kind)) AS source_note
FROM external_links x JOIN edges e ON e.target = x.url
WHERE state = 'unverified'
