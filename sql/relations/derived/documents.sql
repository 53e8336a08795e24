-- The URL of each page and Markdown file, by its document.
CREATE VIEW derived.documents AS
SELECT document_id, url FROM derived.sources JOIN derived.urls ON id = source_id
UNION ALL
SELECT served_document_id, url FROM derived.urls WHERE format = 'markdown'
