-- A row of a --urls list or a --redirect-map.
CREATE VIEW listed_urls AS
SELECT
    l.url,  -- The URL that the row names.
    checked.url AS checked_url,  -- The URL that was checked for it, or NULL for a pattern or other text.
    target.url AS target,  -- Where a redirect map says that it should lead.
    number,  -- The first number of the row, such as its clicks.
    l.file,  -- The list.
    line  -- The row's line.
FROM facts.listed l
LEFT JOIN derived.urls checked ON checked.id = url_id
LEFT JOIN derived.urls target ON target.id = target_id
