-- The pages that could not be rendered, or that stayed a shell after a request was refused.
UPDATE facts.responses r
SET
    failure = coalesce(x.failure, 'network_error'),
    error = coalesce(x.error, 'stays empty in the browser')
        || coalesce('; its requests to ' || refused || ' were refused (see --render-allow)', '')
FROM facts.renderings x
WHERE x.url_id = r.url_id AND (x.failure IS NOT NULL OR (refused IS NOT NULL AND x.document_id IN (FROM work.shells)));

SELECT url_id, r.error FROM facts.responses r SEMI JOIN facts.renderings USING (url_id) WHERE r.failure IS NOT NULL ORDER BY url_id
