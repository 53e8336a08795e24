-- The addresses of errors and warnings that a change to the sources may have taken away: URLs, and anchors of pages.
SELECT DISTINCT address AS url, if(contains(f.url, '#'), final.page, NULL) AS page_of_anchor
FROM verdict.findings f
JOIN urls u ON u.url = split_part(address, '#', 1)
JOIN urls final ON final.url = u.final_url
WHERE severity <> 'info' AND NOT is_excluded
  AND if(contains(f.url, '#'), final.page IS NOT NULL, u.missing OR u.outcome IN ('redirect', 'catch_all'))
ORDER BY ALL
