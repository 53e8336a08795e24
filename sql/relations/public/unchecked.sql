-- What the scan left alone, and a flag would check.
CREATE TABLE unchecked AS
SELECT
    count,  -- How many.
    if(count = 1, one, several) AS what,  -- What they are.
    flag  -- The flag that would check them.
FROM (
    SELECT count(*) AS count, 'external link' AS one, 'external links' AS several, '--external' AS flag
    FROM derived.urls WHERE outcome = 'outside' AND reason = 'external_origin' AND (linked OR embedded)
        AND NOT (SELECT external FROM scan)
    UNION ALL
    SELECT count(*), 'page that needs JavaScript', 'pages that need JavaScript', '--render'
    FROM (SELECT url FROM pages, scan WHERE shell AND NOT rendered UNION ALL SELECT url FROM derived.urls WHERE outcome = 'catch_all' AND linked AND NOT missing)
)
WHERE count > 0
