/*
id = "CC-ASSET-TARGET-002"
version = 1
severity = "warning"
title = "An asset of a style sheet, manifest or error page is missing"
needs = ["assets"]
exclude_sources = true
why = """
A browser loads a CSS `url()`, a font or a manifest icon only when it needs it, and many themes name files
that they never use. An error page is served at any depth, so its relative URLs break."""
fix = """
Correct the URL, add the file, or remove the reference. On an error page, start each URL with a slash."""
*/
WITH optional AS (
    SELECT e.*, answer, final_outcome IN ('dead', 'catch_all', 'loop', 'redirect') AS is_missing
    FROM edges e JOIN urls ON url = target
    WHERE usage IN ('css', 'import', 'font', 'manifest', 'app_icon')
)
SELECT
    target AS url, 'Referred to, but ' || answer AS message,
    'declared' AS role, source, file AS source_file, line, coalesce(rel, element) AS source_note, written
FROM optional
-- The sources of one font face stand in for each other.
QUALIFY is_missing AND (element <> '@font-face' OR bool_and(is_missing) OVER (PARTITION BY source, text))
UNION ALL
SELECT
    target, 'An error page loads it by a relative URL, which breaks at deeper paths',
    'declared', source, e.file, line, '<' || element || '>', written
FROM edges e JOIN urls ON url = source
WHERE outcome = 'error_page' AND NOT has_base AND kind = 'asset' AND usage NOT IN ('social', 'feed')
  AND NOT regexp_matches(written, '^\s*(/|[a-zA-Z][a-zA-Z0-9+.-]*:)')
