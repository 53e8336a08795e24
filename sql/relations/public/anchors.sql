-- An id, or the name of an <a>, on a page.
CREATE VIEW anchors AS
SELECT
    url,  -- The page.
    name  -- What a fragment must say to reach it.
FROM facts.anchors JOIN derived.documents USING (document_id)
