-- A heading of a page.
CREATE VIEW headings AS
SELECT
    url,  -- The page.
    position,  -- Its order on the page.
    level,  -- 1 to 6.
    text,  -- Its text.
    line,  -- Its line.
    anchor  -- The fragment that leads to it, if it has one.
FROM facts.headings JOIN derived.documents USING (document_id)
