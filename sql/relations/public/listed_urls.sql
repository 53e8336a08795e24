-- A row of a --urls list or a --redirect-map.
CREATE VIEW listed_urls AS
SELECT
    l.url,  -- The URL that the row names.
    checked.url AS checked_url,  -- The URL that was checked for it, or NULL for a row that was skipped.
    target.url AS target,  -- Where a redirect map says that it should lead.
    number,  -- Its clicks, sessions or views, or else its first number that is no status.
    l.file,  -- The list.
    line,  -- The row's line.
    sheet,  -- Its sheet, in a workbook or an archive.
    fragment AS url_fragment,  -- The fragment of its URL, without #.
    target_fragment,  -- The fragment of its target.
    l.status AS expected_status,  -- The status that a redirect map expects.
    skipped AS skip_reason  -- Why it was not checked.
FROM facts.listed l
LEFT JOIN derived.urls checked ON checked.id = url_id
LEFT JOIN derived.urls target ON target.id = target_id
