-- The pages that no entry of [segments] matches, grouped by their layout. The largest group has the number 1.
-- One page cannot tell its template from its content, so pages are first gathered in families, by the shape of their URLs.
CREATE TABLE work.layout_groups AS
WITH unnamed AS (
    FROM work.page_paths ANTI JOIN work.chosen_segments USING (id)
), shared_marks AS (
    -- A mark that hardly any page has names one page, as body.postid-7 does.
    SELECT layout, list(mark ORDER BY mark) AS marks
    FROM (
        SELECT layout, mark FROM (SELECT layout, count(*) AS pages, unnest(string_split(layout, ' ')) AS mark FROM unnamed GROUP BY layout)
        QUALIFY sum(pages) OVER (PARTITION BY mark) >= 3
    )
    GROUP BY layout
), variants AS (
    SELECT shape, coalesce(marks, []) AS marks, list(id) AS ids, row_number() OVER (PARTITION BY shape ORDER BY count(*) DESC, marks) AS rank
    FROM unnamed LEFT JOIN shared_marks USING (layout)
    GROUP BY shape, marks
), family_members AS (
    -- One shape may hold several templates. An optional block, such as comments, makes no other one.
    -- Only the 20 commonest variants can lead a family, which keeps the work linear. The last of them takes what is left.
    SELECT v.shape, min(leader.rank) AS rank, v.marks, unnest(any_value(v.ids)) AS id
    FROM variants v JOIN variants leader ON leader.shape = v.shape AND leader.rank <= least(v.rank, 20)
    WHERE derived.are_alike(v.marks, leader.marks) OR leader.rank = least(v.rank, 20)
    GROUP BY v.shape, v.marks
), members AS (
    SELECT id, marks, min(id) OVER family AS family, count(*) OVER family AS pages FROM family_members WINDOW family AS (PARTITION BY shape, rank)
), templates AS (
    -- What nearly every page of a family has is its template's.
    SELECT family, list(mark ORDER BY mark) AS marks
    FROM (
        SELECT family, mark FROM (SELECT family, pages, unnest(marks) AS mark FROM members)
        GROUP BY family, pages, mark HAVING count(*) >= 0.8 * pages
    )
    GROUP BY family
), grouped AS (
    SELECT coalesce(t.marks, []) AS marks, list(id) AS ids, row_number() OVER (ORDER BY count(*) DESC, min(url)) AS rank
    FROM members JOIN unnamed USING (id) LEFT JOIN templates t USING (family)
    GROUP BY t.marks
), merged AS (
    -- A few odd pages join the group that is most like them. So do all groups past the 19th, which leaves room for `(other)`.
    SELECT
        any_value(g.ids) AS ids,
        coalesce(arg_max(leader.rank, (len(list_intersect(g.marks, leader.marks)) * 2 - len(leader.marks), -leader.rank)), g.rank) AS rank
    FROM grouped g
    LEFT JOIN (FROM grouped WHERE rank < 20 AND len(ids) >= 3) leader
        ON (len(g.ids) < 3 OR g.rank >= 20) AND derived.are_alike(g.marks, leader.marks)
    GROUP BY g.rank
)
SELECT unnest(m.ids) AS id, rank AS group_number, marks FROM merged m JOIN grouped USING (rank)
