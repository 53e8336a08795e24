-- The document that stands for each page.
CREATE TABLE derived.sources AS
SELECT document_id, id AS source_id
FROM work.spellings s JOIN work.answers USING (id)
WHERE id = elected_id AND s.outcome = 'page'
