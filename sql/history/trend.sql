-- Each scan: the whole site, which has no segment, and then each segment.
WITH placed AS (
    SELECT scan, url, segment, indexable, word_count, arg_max(segment, scan) OVER (PARTITION BY url) AS latest, max(scan) OVER (PARTITION BY url) AS last_scan
    FROM history.pages
), renamed AS (
    -- Each scan finds and names its segments anew. So a page counts where it is now, and one that is gone where its fellows are.
    SELECT scan, segment, mode(latest ORDER BY latest) AS successor
    FROM placed WHERE last_scan = (SELECT max(scan) FROM history.scans) GROUP BY ALL
), pages AS (
    SELECT p.scan, url, if(last_scan = (SELECT max(scan) FROM history.scans), latest, coalesce(successor, latest)) AS segment, indexable, word_count
    FROM placed p LEFT JOIN renamed r ON (r.scan, r.segment) = (last_scan, latest)
), scans AS (
    SELECT scan, max(if(complete, scan, 0)) OVER (ORDER BY scan ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS last_complete FROM history.scans
), faults AS (
    SELECT
        scan, severity, coalesce(successor, f.segment, pages.segment) AS segment,
        coalesce(lag(scan) OVER (PARTITION BY fingerprint ORDER BY scan), -1) < last_complete AS is_new
    FROM (
        SELECT scan, severity, fingerprint, split_part(url, '#', 1) AS url, evidence ->> 'segment' AS segment FROM history.findings WHERE severity <> 'info'
    ) f
    JOIN scans USING (scan) LEFT JOIN renamed USING (scan, segment) LEFT JOIN pages USING (scan, url)
), parts AS (
    SELECT *, 1 AS is_page FROM pages
    UNION ALL BY NAME
    FROM faults
    -- A segment that is gone gets a last row, of zeros.
    UNION ALL BY NAME
    SELECT DISTINCT scan + 1 AS scan, segment FROM pages
    UNION ALL BY NAME
    SELECT scan FROM scans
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
