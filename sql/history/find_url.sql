-- The macro reads `urls`, which here are those of every scan.
WITH urls AS (
    SELECT DISTINCT url, file, outcome, page FROM history.urls
)
FROM find_url($typed)
