-- A missing URL whose likely cause is known.
CREATE TABLE near_misses AS
WITH served AS (
    SELECT lower(stem) AS folded, min(coalesce(page, url)) AS suggestion, arg_min(stem, coalesce(page, url)) AS stem
    FROM derived.urls
    WHERE outcome IN ('page', 'file')
    GROUP BY ALL
), missed AS (
    SELECT url, stem, outcome, missing, site, section, section[len(site):] AS folder
    FROM derived.urls, facts.scan
    WHERE missing OR reason = 'outside_base_path'
), guesses AS (
    SELECT url, 1 AS rank, stem, NULL AS cause FROM missed WHERE missing
    UNION ALL
    SELECT url, 2, site[:-2] || stem[len(site) + len(folder) - 1:], 'exist without `' || folder || '`'
    FROM missed WHERE missing AND folder IS NOT NULL
    UNION ALL
    SELECT url, 3, site[:-2] || regexp_replace(stem, $ORIGIN, ''), 'exist under the base path'
    FROM missed WHERE outcome = 'outside'
), found AS (
    SELECT
        url, suggestion,
        coalesce(cause, if(g.stem = served.stem, 'exist as another URL variant', 'exist in another letter case')) AS cause
    FROM guesses g JOIN served ON folded = lower(g.stem)
    QUALIFY row_number() OVER (PARTITION BY url ORDER BY rank) = 1
        -- Any missing folder "exists" as the home page, so that alone is no pattern.
        AND (rank <> 2 OR bool_or(g.stem <> (SELECT site[:-2] FROM facts.scan)) OVER (PARTITION BY g.cause))
)
SELECT
    url,  -- The missing URL.
    suggestion,  -- The URL that was probably meant, if one exists.
    cause  -- The cause, as a phrase that follows a count.
FROM found
UNION ALL
SELECT url, NULL, 'are under `' || folder || '`, a folder that the site lacks'
FROM missed ANTI JOIN found USING (url) ANTI JOIN (FROM derived.urls WHERE is_success AND NOT missing) USING (section)
WHERE folder IS NOT NULL
