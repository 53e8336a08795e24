-- Each page's segment. A group of pages is named for what their URLs have in common.
CREATE TABLE work.segments AS
WITH members AS (
    SELECT rank, parts, shape, '/' || array_to_string(parts, '/') || query AS path, count(*) OVER (PARTITION BY rank) AS pages
    FROM work.layout_groups JOIN work.page_paths USING (id)
), common_shapes AS (
    SELECT rank, string_agg(label, ', ' ORDER BY place) AS shapes
    FROM (
        SELECT
            rank, count(*) / pages AS share,
            -- At the top level, a few names say more than their shape.
            if(count(DISTINCT path) <= if(shape = '/*', 3, 1), string_agg(DISTINCT path, ', ' ORDER BY path), shape) AS label,
            row_number() OVER by_size AS place, sum(share) OVER by_size - share AS share_before
        FROM members GROUP BY rank, pages, shape
        WINDOW by_size AS (PARTITION BY rank ORDER BY count(*) DESC, shape)
    )
    WHERE share_before < 0.9
    GROUP BY rank HAVING count(*) <= 3
), common_folders AS (
    SELECT rank, arg_max('/' || array_to_string(folder || ['**'], '/'), len(folder)) AS folder
    FROM (
        SELECT rank, folder
        FROM (SELECT rank, pages, unnest(list_transform(range(least(len(parts), 5) + 1), lambda depth: parts[:depth])) AS folder FROM members)
        GROUP BY rank, pages, folder HAVING count(*) >= 0.8 * pages
    )
    GROUP BY rank
), shapes AS (
    SELECT rank, coalesce(shapes, folder) AS shape
    FROM common_folders LEFT JOIN common_shapes USING (rank)
    WHERE rank < 20 AND rank IN (SELECT rank FROM members WHERE pages >= 3 OR shape = '/')
), own_marks AS (
    -- What tells apart the groups of one shape. A class of <body> says it best.
    SELECT rank, arg_min(regexp_replace(mark, '^\w+\.', ''), (NOT mark ^@ 'body.', NOT mark ^@ 'type.', NOT contains(mark, '.'), len(mark), mark)) AS mark
    FROM (
        SELECT rank, mark
        FROM (SELECT rank, shape, unnest(any_value(marks)) AS mark FROM work.layout_groups JOIN shapes USING (rank) GROUP BY rank, shape)
        QUALIFY count(*) OVER (PARTITION BY shape, mark) = 1
    )
    GROUP BY rank
), names AS (
    SELECT rank, shape || if(count(*) OVER (PARTITION BY shape) > 1, coalesce(' (' || mark || ')', ''), '') AS name
    FROM shapes LEFT JOIN own_marks USING (rank)
), distinct_names AS (
    SELECT rank, name || coalesce(' ' || nullif(row_number() OVER (PARTITION BY name ORDER BY rank), 1), '') AS name FROM names
)
FROM work.chosen_segments
UNION ALL
SELECT id, coalesce(name, '(other)') FROM work.layout_groups LEFT JOIN distinct_names USING (rank)
