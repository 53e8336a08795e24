-- The pages that could not be rendered, or that showed nothing after a request was refused.
UPDATE facts.responses r
SET
    failure = coalesce(x.failure, 'network_error'),
    error = coalesce(x.error, 'does not show its content in the browser' || coalesce(', where ' || cause[:300], ''))
        || coalesce('; its requests to ' || refused || ' were refused (see --render-allow, and --ignore-robots for the site''s own)', '')
FROM facts.renderings x
LEFT JOIN (SELECT document_id, any_value(cause) AS cause FROM work.breakdowns WHERE is_unverified GROUP BY ALL) b USING (document_id)
WHERE x.url_id = r.url_id AND (x.failure IS NOT NULL OR b.document_id IS NOT NULL);

SELECT url_id, r.error FROM facts.responses r SEMI JOIN facts.renderings USING (url_id) WHERE r.failure IS NOT NULL ORDER BY url_id
