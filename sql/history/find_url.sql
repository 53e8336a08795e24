-- The URL that is meant. The macro reads `urls`, which here are those of every scan.
WITH urls AS MATERIALIZED (
    SELECT DISTINCT url, file, outcome, page, stem FROM history.urls
)
SELECT url, min(stem) AS stem, bool_or(outcome = 'page') AS is_page FROM find_url($typed) JOIN urls USING (url) GROUP BY url
