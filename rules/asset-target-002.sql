/*
id = "CC-ASSET-TARGET-002"
version = 2
severity = "warning"
title = "An asset of a style sheet, manifest, sitemap or error page is missing"
needs = ["assets"]
exclude_sources = true
why = """
A browser loads a CSS `url()`, a font or a manifest icon only when it needs it, and many themes name files
that they never use. A sitemap's images are for search engines alone. An error page is seldom seen, and is
served at any depth, so its relative URLs break."""
fix = """
Correct the URL, add the file, or remove the reference. On an error page, start each URL with the site's base path."""
*/
WITH optional AS (
    SELECT
        e.*,
        CASE
            WHEN u.final_missing OR u.final_outcome IN ('catch_all', 'loop', 'redirect') THEN u.answer
            -- Other rules report the rest, unless only an error page names it.
            WHEN NOT u.error_page_only THEN NULL
            WHEN u.reason = 'outside_base_path' AND meant.final_outcome = 'file' THEN 'lacks the site''s base path'
            WHEN u.host_kind IS NOT NULL AND (NOT u.preview_service OR meant.final_outcome = 'file') THEN 'is on a ' || u.host_kind || ' host'
            WHEN u.url IN (SELECT url FROM external_links WHERE state = 'gone') THEN 'is gone'
            WHEN u.url ^@ 'http:' AND source ^@ 'https:' AND usage IN ('script', 'style', 'frame') THEN 'is blocked as mixed content'
        END AS fault
    FROM edges e JOIN urls u ON u.url = target LEFT JOIN urls meant ON meant.url = u.counterpart
    WHERE kind = 'asset' AND (usage IN ('css', 'import', 'font', 'manifest', 'app_icon', 'sitemap_image') OR u.error_page_only)
)
SELECT
    target AS url, 'Referred to, but ' || fault AS message,
    'declared' AS role, source, file AS source_file, line, coalesce(rel, element) AS source_note, written
FROM optional
-- The sources of one font face stand in for each other.
QUALIFY fault IS NOT NULL AND (element <> '@font-face' OR bool_and(fault IS NOT NULL) OVER (PARTITION BY source, text))
UNION ALL
SELECT
    target, 'An error page loads it by a relative URL, which breaks at deeper paths',
    'declared', source, e.file, line, '<' || element || '>', written
FROM edges e JOIN urls ON url = source
WHERE outcome = 'error_page' AND NOT has_base AND kind = 'asset' AND usage NOT IN ('social', 'feed')
  AND NOT regexp_matches(written, '^\s*(/|[a-zA-Z][a-zA-Z0-9+.-]*:)')
  AND target NOT IN (SELECT target FROM optional WHERE fault IS NOT NULL)
