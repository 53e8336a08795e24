-- What a made-up URL returned.
CREATE TABLE derived.probe AS
SELECT
    p.status, p.file, p.line, p.location, is_like_entry,
    if(p.status BETWEEN 200 AND 299, content_hash, NULL) AS content_hash, final.page AS final_page
FROM work.probe p
LEFT JOIN facts.documents d ON d.id = p.document_id
LEFT JOIN derived.urls target ON target.url = if(landing_id IS NULL, p.location, split_part(p.location, '?', 1))
LEFT JOIN derived.urls final ON final.url = target.final_url
