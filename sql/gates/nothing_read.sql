-- Why the scan has read nothing of the site, if that is so.
SELECT
    'The entry ' || entry_url || CASE
        WHEN entry_page IS NULL THEN ' does not end at a page: ' || final.url || ' '
            || if(entry.final_outcome = 'loop', 'redirects in a loop', final.answer)
            || '. Name another with --entry, or check --public-origin.'
        WHEN blank THEN ' is empty, or is not text. Check the build, or name another page with --entry.'
        WHEN shell AND rendered AND NOT $allow_partial
            THEN ' has no content even after its scripts have run' || coalesce(': it ' || breakdown, '')
            || '. Name another page with --entry, or pass --allow-partial.'
        WHEN shell AND final.reason IS NULL AND NOT $allow_partial
            THEN ' has no content until its scripts run. Pass --render to run them, name another page with --entry,'
            || ' or pass --allow-partial.'
        WHEN is_wall THEN ' is what every path returns, and it links nowhere. If it is a login page, pass the'
            || ' credentials with --header.'
    END AS complaint,
    shell AND NOT blank AS is_shell
FROM scan
JOIN urls entry ON entry.url = entry_url
JOIN urls final ON final.url = entry.final_url
LEFT JOIN (
    SELECT
        url, blank, shell, breakdown,
        url IN (SELECT entry_page FROM scan, derived.probe p WHERE is_like_entry OR p.content_hash = pages.content_hash OR p.final_page = url)
            AND (SELECT count(*) FROM pages) = 1 AND outlinks = 0 AND NOT shell
            AND (has_password OR (word_count < 50 AND (SELECT mode = 'live' FROM scan))) AS is_wall
    FROM pages
    WHERE url = (SELECT entry_page FROM scan)
) page ON page.url = entry_page
WHERE complaint IS NOT NULL AND mode <> 'markdown'
