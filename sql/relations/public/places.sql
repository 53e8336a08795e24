-- Signals, links and assets, in the columns that locate a finding.
CREATE VIEW places AS
SELECT
    url,  -- The URL that the place speaks of.
    signal,  -- As in signals, or link, asset or mention.
    CASE signal WHEN 'sitemap' THEN 'declared' ELSE 'observed' END AS role,  -- declared or observed.
    source,  -- The URL of the place.
    file AS source_file,  -- Its file.
    line,  -- Its line.
    note AS source_note,  -- What it says.
    written,  -- The address as it is written there.
    NULL::VARCHAR AS usage  -- As in edges.
FROM signals
UNION ALL
SELECT
    target.url, kind, 'declared', source.url, source.file, line,
    CASE
        WHEN kind = 'link' OR (usage = 'item' AND text IS NOT NULL) THEN 'link "' || text || '"'
        WHEN element = 'meta' THEN rel
        WHEN usage IN ('css', 'import') OR element = '@font-face' THEN element
        WHEN usage = 'app_icon' THEN 'icon'
        ELSE '<' || element || '>'
    END,
    written, usage
FROM derived.links
JOIN derived.urls source ON source.id = source_id
JOIN derived.urls target ON target.id = target_id
