/*
id = "CC-HREFLANG-EXTERNAL-001"
version = 2
severity = "warning"
title = "Alternates are on another site"
why = "An alternate counts only if it links back to the page, and that could not be checked."
fix = """
Scan that origin too with --allow-host, check that it responds with --external, or exclude it in the policy."""
*/
SELECT
    origin || '/' AS url, 'Alternates here are outside the site, so they are unverified' AS message,
    'declared' AS role, source, h.file AS source_file, line, 'hreflang ' || code || ': ' || target AS source_note
FROM hreflang h JOIN pages USING (url) JOIN urls t ON t.url = target
WHERE indexable AND outcome = 'outside' AND origin IS NOT NULL
  AND target NOT IN (SELECT url FROM external_links WHERE state IN ('ok', 'gone'))
