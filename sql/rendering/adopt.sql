-- Each rendered document takes the place of the raw one. A route that exists is no catch-all's, and has no file.
UPDATE facts.responses r
SET document_id = x.document_id, catch_all = false, file = if(catch_all, NULL, file), line = if(catch_all, NULL, line)
FROM facts.renderings x
WHERE x.url_id = r.url_id AND x.document_id IS NOT NULL
