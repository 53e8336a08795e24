-- What a made-up URL returned.
CREATE TABLE derived.probe AS
SELECT p.status, p.file, p.line, if(p.status = 200, content_hash, NULL) AS content_hash, final.page AS final_page
FROM facts.probe p
LEFT JOIN facts.documents d ON d.id = p.document_id
LEFT JOIN derived.urls target ON target.url = p.location
LEFT JOIN derived.urls final ON final.url = target.final_url
