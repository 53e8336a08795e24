-- A missing URL whose likely cause is known.
CREATE TABLE near_misses AS
WITH missed AS (
    SELECT url, stem, outcome, missing, site, section, section[len(site):] AS folder
    FROM derived.urls, facts.scan
    WHERE missing OR reason = 'outside_base_path'
), served AS (
    SELECT stem, min(url) AS suggestion, coalesce(try(url_decode(stem)), stem) AS path
    FROM (
        SELECT stem, coalesce(page, url) AS url FROM derived.urls WHERE outcome IN ('page', 'file')
        UNION ALL
        SELECT site || replace(url_encode(file), '%2F', '/') AS url, url FROM facts.files ANTI JOIN derived.urls USING (file), facts.scan
        WHERE NOT regexp_matches(file, '(?i)\.html?$|(^|/)[._][^/]*$')
        UNION ALL
        SELECT url, url FROM facts.repository_paths
    )
    WHERE EXISTS (FROM missed)
    GROUP BY stem
), guesses AS (
    SELECT *, coalesce(try(url_decode(stem)), stem) AS path FROM (
        SELECT url, 1 AS rank, stem, NULL AS cause FROM missed WHERE missing
        UNION ALL
        SELECT url, 2, site[:-2] || stem[len(site) + len(folder) - 1:], 'exist without `' || folder || '`'
        FROM missed WHERE missing AND folder IS NOT NULL
        UNION ALL
        SELECT url, 3, site[:-2] || regexp_replace(stem, $ORIGIN, ''), 'exist under the base path'
        FROM missed WHERE outcome = 'outside'
    )
), found AS (
    SELECT
        url, suggestion,
        rank = 1 AND (g.stem = s.stem OR count(*) OVER (PARTITION BY url, rank) = 1) AS is_certain,
        coalesce(cause, CASE
            WHEN g.stem = s.stem THEN 'exist as another URL variant'
            WHEN lower(g.path) = lower(s.path) THEN 'exist in another letter case'
            ELSE 'exist with other punctuation'
        END) AS cause
    FROM guesses g JOIN served s ON derived.bare_name(g.path) = derived.bare_name(s.path)
    WHERE derived.have_same_numbers(g.path, s.path)
      AND list_transform(string_split(g.path, '/'), lambda name: derived.bare_name(name))
        = list_transform(string_split(s.path, '/'), lambda name: derived.bare_name(name))
    QUALIFY row_number() OVER (PARTITION BY url ORDER BY rank, g.stem <> s.stem, lower(g.path) <> lower(s.path), suggestion) = 1
        -- Any missing folder "exists" as the home page, so that alone is no pattern.
        AND (rank <> 2 OR bool_or(g.stem <> (SELECT site[:-2] FROM facts.scan)) OVER (PARTITION BY g.cause))
), named AS (
    -- A typing mistake is sought in the last name, and not in its numbers.
    SELECT *, regexp_extract(path, '[^/]*$') AS name, regexp_replace(path, '[^/]*$', '') || regexp_replace(name, '\D', '', 'g') AS family
    FROM (SELECT url, path, NULL AS suggestion FROM guesses ANTI JOIN found USING (url) WHERE rank = 1 UNION ALL BY NAME FROM served)
    WHERE len(name) BETWEEN 4 AND 100
), shortened AS (
    -- Two names are one mistake apart if they are equal without one letter each. That takes no comparison of all pairs.
    SELECT url, suggestion, family, unnest(list_transform(range(len(name) + 1), lambda kept: name[:kept] || name[kept + 2:])) AS rest
    FROM named QUALIFY count(url) OVER (PARTITION BY family) > 0
), mistyped AS (
    SELECT typed.url, min(meant.suggestion) AS suggestion, false AS is_certain, 'are one letter away from a URL that exists' AS cause
    FROM (FROM shortened WHERE url IS NOT NULL) typed JOIN (FROM shortened WHERE url IS NULL) meant USING (family, rest)
    GROUP BY typed.url HAVING count(DISTINCT meant.suggestion) = 1
), namesakes AS (
    SELECT min(url) AS suggestion, regexp_extract(url, '([^/]*?)(\.md)?$', 1) AS name FROM facts.repository_paths
    GROUP BY name HAVING count(*) = 1 AND name <> ''
), misplaced AS (
    -- A Markdown file's link often starts from the wrong folder, or lacks its `.md`.
    SELECT url, suggestion, false AS is_certain, 'have the name of a file elsewhere in the repository' AS cause
    FROM missed JOIN namesakes ON name = regexp_extract(replace(stem, '%5C', '/'), '([^/]*?)(\.md|\.html)?$', 1)
    ANTI JOIN found USING (url) ANTI JOIN mistyped USING (url)
    WHERE url ^@ 'repo:'
), explained AS (
    FROM found UNION ALL FROM mistyped UNION ALL FROM misplaced
)
SELECT
    url,  -- The missing URL.
    suggestion,  -- The URL that was probably meant, if one exists.
    cause,  -- The cause, as a phrase that follows a count.
    is_certain  -- That is the one URL which differs from it only by letter case, punctuation or URL variant.
FROM explained
UNION ALL
SELECT url, NULL, 'are under `' || folder || '`, a folder that the site lacks', false
FROM missed ANTI JOIN explained USING (url) ANTI JOIN (FROM derived.urls WHERE is_success AND NOT missing) USING (section)
WHERE folder IS NOT NULL
