-- Each scan: the whole site, which has no segment, and then each segment.
WITH faults AS (
    SELECT
        scan, severity, coalesce(evidence ->> 'segment', segment) AS segment,
        scan > 1 AND lag(scan) OVER (PARTITION BY fingerprint ORDER BY scan) IS DISTINCT FROM scan - 1 AS is_new
    FROM (SELECT * REPLACE (split_part(url, '#', 1) AS url) FROM history.findings WHERE severity <> 'info')
    LEFT JOIN history.urls USING (scan, url)
), parts AS (
    SELECT scan, segment, 1 AS is_page, indexable, word_count FROM history.pages
    UNION ALL BY NAME
    FROM faults
    -- A segment that is gone gets a last row, of zeros.
    UNION ALL BY NAME
    SELECT DISTINCT scan + 1 AS scan, segment FROM history.pages
    UNION ALL BY NAME
    SELECT scan FROM history.scans
), totals AS (
    SELECT
        scan, segment, count(is_page) AS pages, count(*) FILTER (indexable) AS indexable, median(word_count)::INTEGER AS median_words,
        count(*) FILTER (severity = 'error') AS errors, count(*) FILTER (severity = 'warning') AS warnings, count(*) FILTER (is_new) AS new
    FROM parts
    GROUP BY GROUPING SETS ((scan), (scan, segment))
    HAVING segment IS NOT NULL OR grouping(segment) = 1
)
SELECT scan, scanned_at, snapshot, complete, totals.* EXCLUDE (scan)
FROM totals JOIN history.scans USING (scan)
ORDER BY scan, segment NULLS FIRST
