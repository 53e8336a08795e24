-- What each finding's replacement comes to in the sources. An edit is safe only if it is for every link that it changes.
WITH offered AS (
    SELECT
        id, w.file, w.line, start, old, new, obstacle, digest, min(source) AS page, count(DISTINCT source) AS pages,
        bool_and(bool_and(r.safe)) OVER (PARTITION BY w.file, w.line, start, new) AS safe,
        split_part(old, '#', 1) <> split_part(new, '#', 1) AS changes_path
    FROM verdict.replaced r LEFT JOIN facts.rewrites w USING (source, written, url)
    GROUP BY id, w.file, w.line, start, old, new, obstacle, digest
), compared AS (
    SELECT *, new IS NOT NULL AND count(DISTINCT new) OVER (PARTITION BY file, line, start, changes_path, safe) > 1 AS is_disputed FROM offered
)
SELECT
    id, file, line, start AS "column", old, if(is_disputed, NULL, new) AS new, safe, changes_path, digest, page, pages,
    CASE
        WHEN is_disputed THEN 'two rules ask for different addresses; exclude one of the findings'
        ELSE coalesce(obstacle, 'the scan did not trace the place to its source')
    END AS obstacle
FROM compared
ORDER BY ALL
