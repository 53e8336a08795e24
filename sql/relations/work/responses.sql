-- Each response as a visitor gets it. Where the browser has rendered a page, that document stands in for the HTML.
CREATE TABLE work.responses AS
WITH in_doubt AS (
    SELECT document_id, any_value(cause) AS cause FROM work.breakdowns WHERE is_unverified GROUP BY ALL
), rendered AS (
    SELECT
        url_id, x.document_id, raw_document_id,
        coalesce(x.failure, if(in_doubt.document_id IS NULL, NULL, 'network_error')) AS browser_failure,
        coalesce(x.error, 'does not show its content in the browser' || coalesce(', where ' || cause[:300], ''))
            || coalesce('; its requests to ' || refused || ' were refused (see --render-allow, and --ignore-robots for the site''s own)', '')
            AS browser_error
    FROM facts.renderings x LEFT JOIN in_doubt USING (document_id)
)
SELECT
    r.* REPLACE (
        coalesce(x.document_id, r.document_id) AS document_id,
        -- A route that exists is no catch-all's, and has no file.
        catch_all AND x.document_id IS NULL AS catch_all,
        if(catch_all AND x.document_id IS NOT NULL, NULL, file) AS file,
        if(catch_all AND x.document_id IS NOT NULL, NULL, line) AS line,
        coalesce(failure, browser_failure) AS failure,
        if(failure IS NULL AND browser_failure IS NOT NULL, browser_error, error) AS error
    ),
    coalesce(raw_document_id, r.document_id) AS html_document_id
FROM facts.responses r LEFT JOIN rendered x USING (url_id)
