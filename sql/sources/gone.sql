-- The addresses of findings that a change to the sources may have taken away or moved: URLs, and anchors of pages.
SELECT
    address AS url, contains(f.url, '#') AS is_anchor, any_value(final.page) AS page,
    coalesce(list(DISTINCT fragment ORDER BY fragment) FILTER (fragment <> ''), []) AS fragments
FROM verdict.findings f
JOIN urls u ON u.url = split_part(address, '#', 1)
LEFT JOIN urls final ON final.url = u.final_url
JOIN (SELECT DISTINCT id, regexp_extract(written, '#(.+)', 1) AS fragment FROM verdict.ranked_places) USING (id)
WHERE severity <> 'info' AND NOT is_excluded
  AND if(is_anchor, final.page IS NOT NULL, u.missing OR u.outcome IN ('redirect', 'catch_all'))
GROUP BY address, is_anchor
ORDER BY ALL
