-- The pages that stand as the browser left them.
CREATE VIEW derived.rendered_pages AS
SELECT url FROM derived.documents SEMI JOIN facts.renderings USING (document_id)
