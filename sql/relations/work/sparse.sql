-- The documents that run a script and have under ten words of their own, whatever heading or menu they have.
CREATE TABLE work.sparse AS
SELECT id AS document_id FROM facts.documents
WHERE runs_script AND word_count < 10
  AND id NOT IN (SELECT document_id FROM facts.declarations WHERE kind = 'refresh' AND delay <= $REFRESH_SECONDS AND document_id IS NOT NULL)
UNION
FROM work.shells
