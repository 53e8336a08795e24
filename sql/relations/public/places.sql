-- Signals, links and assets, in the columns that locate a finding.
CREATE VIEW places AS
SELECT
    url,  -- The URL that the place speaks of.
    signal,  -- As in signals, or link or asset.
    CASE signal WHEN 'sitemap' THEN 'declared' ELSE 'observed' END AS role,  -- declared or observed.
    source,  -- The URL of the place.
    file AS source_file,  -- Its file.
    line,  -- Its line.
    note AS source_note,  -- What it says.
    NULL::VARCHAR AS written  -- The address as it is written there.
FROM signals
UNION ALL
SELECT
    target.url, kind, 'declared', source.url, source.file, line,
    CASE kind WHEN 'link' THEN 'link "' || text || '"' ELSE '<' || element || '>' END, written
FROM derived.links
JOIN derived.urls source ON source.id = source_id
JOIN derived.urls target ON target.id = target_id
