SELECT
    count(*) FILTER (skipped IS NULL) AS links_discovered,
    coalesce(sum(count) FILTER (skipped IS NULL), 0)::BIGINT AS link_occurrences,
    (SELECT count(*) FROM urls WHERE status IS NOT NULL OR failure IS NOT NULL) AS fetches_attempted,
    count(*) FILTER (ok) AS ok_links,
    count(*) FILTER (dead) AS dead_links,
    count(*) FILTER (non_200) AS non_200_links,
    count(skipped) AS skipped_links,
    count(*) FILTER (skipped IN ('external_origin', 'twin_origin')) AS skipped_external_links,
    (SELECT unvisited_urls > 0 FROM scan) AS truncated,
    (SELECT unvisited_urls FROM scan) AS unvisited_urls
FROM links
