-- A <meta> tag of a page.
CREATE VIEW metas AS
SELECT
    url,  -- The page.
    attribute,  -- The attribute that names it: name, property, http-equiv, itemprop or charset.
    name,  -- That attribute's value, in lower case.
    content,  -- Its content, as written.
    position,  -- Its order on the page.
    line  -- Its line.
FROM facts.metas JOIN derived.documents USING (document_id)
