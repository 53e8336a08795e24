-- One row for each target of a link or an asset, and one for each missing anchor.
WITH from_sources AS (
    SELECT DISTINCT target, fragment FROM edges
    WHERE $q <> '' AND source IN (SELECT url FROM urls WHERE triage.has(url || ' ' || coalesce(file, ''), $q))
), referred AS (
    SELECT
        if(problem = 'missing_fragment', url, fetch_url) AS url, fetch_url, 'link' AS kind,
        min(skipped) AS skipped, problem, bool_or(broken) AS broken, any_value(status_code) AS status,
        any_value(final_url) AS final_url, any_value(error) AS error, sum(count)::BIGINT AS count,
        bool_or(target IS NOT NULL) AS is_from_source
    FROM links LEFT JOIN from_sources f ON target = fetch_url AND f.fragment IS NOT DISTINCT FROM links.fragment
    GROUP BY 1, fetch_url, problem
    UNION ALL
    SELECT
        u.url, u.url, 'asset', if(x.state IS NULL, u.reason, NULL),
        CASE WHEN u.final_missing OR x.state IN ('gone', 'unverified') THEN 'http_status' ELSE u.failure END,
        coalesce(x.state = 'gone', u.final_missing), coalesce(x.status, u.final_status), u.final_url, NULL, count,
        u.url IN (SELECT target FROM from_sources)
    FROM (SELECT target AS url, count(*) AS count FROM edges WHERE kind = 'asset' GROUP BY ALL)
    JOIN urls u USING (url) LEFT JOIN external_links x ON x.url = u.final_url
), sorted AS (
    SELECT
        *,
        CASE
            WHEN problem = 'missing_fragment' THEN 'anchors' WHEN problem = 'http_status' AND broken THEN 'dead'
            WHEN problem IS NOT NULL THEN 'failed' WHEN skipped IS NOT NULL THEN 'skipped'
            WHEN final_url <> fetch_url THEN 'redirected' ELSE 'fine'
        END AS sort
    FROM referred
)
SELECT
    url, kind, status, count,
    CASE sort WHEN 'dead' THEN 'dead' ELSE coalesce(meaning, sort) END AS result,
    CASE WHEN broken THEN 'error' WHEN sort IN ('failed', 'redirected') THEN 'warning' WHEN sort = 'fine' THEN 'fine' ELSE 'info' END AS tone,
    coalesce(error, if(final_url <> fetch_url, 'ends at ' || final_url, NULL)) AS detail,
    (NOT broken, -count, url) AS natural_order
FROM sorted LEFT JOIN reasons ON code = coalesce(problem, skipped)
WHERE CASE $show
        WHEN 'all' THEN true WHEN 'problems' THEN problem IS NOT NULL
        WHEN 'external' THEN fetch_url IN (SELECT url FROM urls WHERE reason = 'external_origin')
        ELSE sort = $show
      END
  AND $kind IN ('', kind) AND (triage.has(url, $q) OR is_from_source)
