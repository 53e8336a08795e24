-- A page of links, in the order that $sort and $order give.
WITH from_pages AS (
    SELECT DISTINCT target, fragment FROM edges WHERE $q <> '' AND kind = 'link' AND contains(lower(source), lower($q))
), rated AS (
    SELECT
        links.*,
        CASE WHEN dead THEN 'error' WHEN problem IS NOT NULL THEN 'warning' END AS severity,
        CASE $sort
            WHEN 'count' THEN count WHEN 'sources' THEN page_count WHEN 'status' THEN coalesce(status_code, 0)
            WHEN 'severity' THEN dead::INTEGER * 1e12::BIGINT + page_count
        END AS rank
    FROM links
    LEFT JOIN from_pages ON target = fetch_url AND from_pages.fragment IS NOT DISTINCT FROM links.fragment
    WHERE CASE $show WHEN 'problems' THEN problem IS NOT NULL WHEN 'skipped' THEN skipped IS NOT NULL ELSE skipped IS NULL END
      AND CASE $status
            WHEN 'ok' THEN ok WHEN 'dead' THEN dead WHEN 'non_200' THEN non_200
            WHEN 'redirected' THEN final_url <> fetch_url ELSE true
          END
      AND (contains(lower(url), lower($q)) OR target IS NOT NULL)
)
SELECT *, (SELECT count(*) FROM rated) AS total
FROM rated
ORDER BY if($order = 'desc', -rank, rank), if($order = 'desc' AND $sort = 'url', url, NULL) DESC, url
LIMIT $limit OFFSET $offset
