-- Each page's segment. A group of pages is named for what their URLs have in common.
CREATE TABLE work.segments AS
WITH members AS (
    SELECT group_number, parts, shape, '/' || array_to_string(parts, '/') || query AS path, count(*) OVER (PARTITION BY group_number) AS pages
    FROM work.layout_groups JOIN work.page_paths USING (id)
    -- The home page does not name a group that it shares with others.
    WHERE shape <> '/' OR group_number NOT IN (SELECT group_number FROM work.layout_groups JOIN work.page_paths USING (id) WHERE shape <> '/')
), common_shapes AS (
    SELECT group_number, list(label ORDER BY place)[:4] AS labels
    FROM (
        SELECT
            group_number, count(*) / pages AS share,
            -- At the top level, a few names say more than their shape.
            if(count(DISTINCT path) <= if(shape = '/*', 3, 1), string_agg(DISTINCT path, ', ' ORDER BY path), shape) AS label,
            row_number() OVER by_size AS place, sum(share) OVER by_size - share AS share_before
        FROM members GROUP BY group_number, pages, shape
        WINDOW by_size AS (PARTITION BY group_number ORDER BY count(*) DESC, shape)
    )
    WHERE share_before < 0.9
    GROUP BY group_number
), common_folders AS (
    SELECT group_number, arg_max('/' || array_to_string(folder || ['**'], '/'), len(folder)) AS folder
    FROM (
        SELECT group_number, folder
        FROM (SELECT group_number, pages, unnest(list_transform(range(least(len(parts), 5) + 1), lambda depth: parts[:depth])) AS folder FROM members)
        GROUP BY group_number, pages, folder HAVING count(*) >= 0.8 * pages
    )
    GROUP BY group_number
), shapes AS (
    SELECT group_number, CASE
        WHEN len(labels) = 1 OR (len(labels) <= 3 AND len(array_to_string(labels, ', ')) <= 45) THEN array_to_string(labels, ', ')
        WHEN folder <> '/**' OR group_number = 1 THEN folder
        ELSE labels[1] || ' and others'
    END AS shape
    FROM common_folders JOIN common_shapes USING (group_number)
    WHERE group_number < 20 AND group_number IN (SELECT group_number FROM members WHERE pages >= 3 OR shape = '/')
), own_marks AS (
    -- What tells apart the groups of one shape. A class of <body> says it best.
    SELECT group_number, arg_min(regexp_replace(mark, '^\w+\.', ''), (NOT mark ^@ 'body.', NOT contains(mark, '.'), len(mark), mark)) AS mark
    FROM (
        SELECT group_number, mark
        FROM (SELECT group_number, shape, unnest(any_value(marks)) AS mark FROM work.layout_groups JOIN shapes USING (group_number) GROUP BY group_number, shape)
        QUALIFY count(*) OVER (PARTITION BY shape, mark) = 1
    )
    GROUP BY group_number
), names AS (
    SELECT group_number, shape || if(count(*) OVER (PARTITION BY shape) > 1, coalesce(' (' || mark || ')', ''), '') AS name
    FROM shapes LEFT JOIN own_marks USING (group_number)
), distinct_names AS (
    SELECT group_number, name || coalesce(' ' || nullif(row_number() OVER (PARTITION BY name ORDER BY group_number), 1), '') AS name FROM names
)
FROM work.chosen_segments
UNION ALL
SELECT id, coalesce(name, '(other)') FROM work.layout_groups LEFT JOIN distinct_names USING (group_number)
