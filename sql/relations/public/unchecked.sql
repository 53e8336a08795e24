-- What the scan left alone, and a flag would check.
CREATE TABLE unchecked AS
SELECT
    count,  -- How many.
    if(count = 1, one, several) AS what,  -- What they are.
    flag  -- The flag that would check them.
FROM (
    SELECT
        count(*) AS count,
        if(reason = 'external_origin', 'external link', 'link outside the base path') AS one,
        if(reason = 'external_origin', 'external links', 'links outside the base path') AS several, '--external' AS flag
    FROM derived.urls
    WHERE reason IN ('external_origin', 'outside_base_path') AND (linked OR embedded OR redirect_target) AND NOT (SELECT external FROM scan)
    GROUP BY reason
    UNION ALL
    SELECT count(*), 'page that may need JavaScript', 'pages that may need JavaScript', '--render'
    FROM (SELECT url FROM pages, scan WHERE sparse AND NOT rendered UNION ALL SELECT url FROM derived.urls WHERE outcome = 'catch_all' AND linked AND NOT missing)
)
WHERE count > 0
