-- One match of an [extract] selector.
CREATE VIEW extracts AS
SELECT
    url,  -- The page.
    name,  -- The name in the policy.
    value,  -- The element's text, or its attribute.
    position,  -- Its order on the page.
    line  -- Its line.
FROM facts.extracts JOIN derived.documents USING (document_id)
