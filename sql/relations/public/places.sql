-- Signals, references, redirects and the rows of lists, in the columns that locate a finding.
CREATE VIEW places AS
SELECT
    url,  -- The URL that the place speaks of.
    signal,  -- As in signals, or link, asset, mention, redirect or listed.
    CASE signal WHEN 'sitemap' THEN 'declared' ELSE 'observed' END AS role,  -- declared or observed.
    source,  -- The URL of the place.
    file AS source_file,  -- Its file.
    line,  -- Its line.
    note AS source_note,  -- What it says.
    written,  -- The address as it is written there.
    NULL::VARCHAR AS usage,  -- As in edges.
    NULL::VARCHAR AS named_fragment  -- The fragment that it names.
FROM signals
UNION ALL
SELECT
    target.url, kind, 'declared', source.url, source.file, line,
    CASE
        WHEN kind = 'link' OR (usage = 'item' AND text IS NOT NULL) THEN 'link "' || coalesce(text, '') || '"'
        WHEN element = 'meta' THEN rel
        WHEN usage IN ('css', 'import') OR element = '@font-face' THEN element
        WHEN usage = 'app_icon' THEN 'icon'
        WHEN usage IN ('breadcrumb', 'data') THEN usage
        ELSE '<' || element || '>'
    END,
    written, usage, fragment
FROM derived.links
JOIN derived.urls source ON source.id = source_id
JOIN derived.urls target ON target.id = target_id
UNION ALL
SELECT target, 'redirect', 'declared', url, file, line, 'redirect from ' || url, written_target, NULL, target_fragment
FROM redirects WHERE is_used
UNION ALL
SELECT checked_url, 'listed', 'declared', url, file, line, 'sheet ' || sheet, NULL, NULL, url_fragment
FROM listed_urls WHERE checked_url IS NOT NULL
UNION ALL
SELECT target, 'listed', 'declared', url, file, line, 'sheet ' || sheet, NULL, NULL, target_fragment
FROM listed_urls WHERE target IS NOT NULL
