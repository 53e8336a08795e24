/*
id = "CC-ASSET-MIXED-001"
version = 2
severity = "error"
title = "An https page loads a script, style sheet or frame over http"
exclude_sources = true
why = "Browsers block this mixed content, so the page loses its script, its styles or its frame."
fix = "Use an https URL."
*/
WITH upgrading AS (
    SELECT url FROM headers WHERE name = 'content-security-policy' AND value ILIKE '%upgrade-insecure-requests%'
    UNION
    SELECT url FROM metas WHERE name = 'content-security-policy' AND content ILIKE '%upgrade-insecure-requests%'
)
SELECT
    target AS url, 'An https page loads it over http, so browsers block it' AS message,
    'declared' AS role, source, e.file AS source_file, line, if(usage = 'import', element, '<' || element || '>') AS source_note
FROM edges e JOIN urls ON url = target
WHERE starts_with(url, 'http:') AND starts_with(source, 'https:') AND source NOT IN (FROM upgrading) AND NOT error_page_only
  AND list_has_any(usages, ['script', 'style', 'frame', 'import']) AND usage IN ('script', 'style', 'frame', 'import')
  -- A style sheet follows the policy of the page that loads it.
  AND (source IN (SELECT url FROM pages) OR usage <> 'import' OR NOT EXISTS (FROM upgrading))
