-- The URL of each page, by its document.
CREATE VIEW derived.documents AS
SELECT document_id, url FROM derived.sources JOIN derived.urls ON id = source_id
