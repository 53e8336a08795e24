-- A rendered fact has a line only where the HTML file has the same fact.
CREATE TABLE work.pairs AS
SELECT DISTINCT document_id AS id, raw_document_id AS raw_id FROM facts.renderings WHERE document_id IS NOT NULL;

UPDATE facts.links t SET line = (SELECT min(line) FROM facts.links WHERE document_id = raw_id AND (written, usage) = (t.written, t.usage))
FROM work.pairs WHERE t.document_id = id;
UPDATE facts.declarations t SET line = (SELECT min(line) FROM facts.declarations WHERE document_id = raw_id AND (written, kind) = (t.written, t.kind))
FROM work.pairs WHERE t.document_id = id;
UPDATE facts.directives t SET line = (SELECT min(line) FROM facts.directives WHERE document_id = raw_id AND (agent, directive) = (t.agent, t.directive))
FROM work.pairs WHERE t.document_id = id;
UPDATE facts.jsonld t SET line = (SELECT min(line) FROM facts.jsonld WHERE document_id = raw_id AND block = t.block)
FROM work.pairs WHERE t.document_id = id;
UPDATE facts.headings SET line = NULL WHERE document_id IN (SELECT id FROM work.pairs);
UPDATE facts.metas SET line = NULL WHERE document_id IN (SELECT id FROM work.pairs);
UPDATE facts.extracts SET line = NULL WHERE document_id IN (SELECT id FROM work.pairs);
UPDATE facts.documents t SET late_line = (SELECT late_line FROM facts.documents raw WHERE raw.id = raw_id)
FROM work.pairs p WHERE t.id = p.id;

-- The URLs are recorded again, in full, when the crawl ends.
DELETE FROM facts.urls
