-- The pages that could not be rendered, or that showed nothing after a request was refused.
UPDATE facts.responses r
SET
    failure = coalesce(x.failure, 'network_error'),
    error = coalesce(x.error, 'does not show its content in the browser')
        || coalesce('; its requests to ' || refused || ' were refused (see --render-allow, and --ignore-robots for the site''s own)', '')
FROM facts.renderings x
WHERE x.url_id = r.url_id AND (x.failure IS NOT NULL OR x.document_id IN (SELECT document_id FROM work.breakdowns WHERE was_refused AND is_unusable));

SELECT url_id, r.error FROM facts.responses r SEMI JOIN facts.renderings USING (url_id) WHERE r.failure IS NOT NULL ORDER BY url_id
