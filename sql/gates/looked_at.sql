-- The earlier findings that this scan would have raised again, had they still been there.
WITH asked AS (
    SELECT *, split_part(url, '#', 1) AS address FROM (SELECT unnest(from_json(
        $findings, '[{"position": "INTEGER", "url": "VARCHAR", "key": "VARCHAR", "is_of_references": "BOOLEAN"}]'
    ), recursive := true))
), unread AS (
    SELECT u.url
    FROM urls u JOIN urls final ON final.url = u.final_url, scan
    WHERE final.outcome IN ('unverified', 'skipped')
       OR (final.outcome = 'unrequested' AND final.reason IS NOT NULL)
       OR (final.outcome = 'catch_all' AND NOT final.missing)
       OR (external AND final.reason IN ('external_origin', 'outside_base_path')
           AND final.url NOT IN (SELECT url FROM external_links WHERE state IN ('ok', 'gone')))
    UNION ALL SELECT url FROM sitemaps WHERE state = 'unread'
    UNION ALL SELECT url FROM links WHERE skipped = 'needs_javascript'
), unread_spellings AS (
    -- A fingerprint has the escapes of an external URL in one spelling.
    SELECT coalesce(try(url_decode(url)), url) FROM unread
)
SELECT position
FROM asked, scan
WHERE coalesce(try(url_decode(url)), url) NOT IN (FROM unread_spellings)
  AND address NOT IN (FROM unread) AND key NOT IN (FROM unread)
  AND NOT coalesce(regexp_full_match(address, excluded), false)
  AND NOT (starts_with(address, site_origin || '/') AND NOT starts_with(address || '/', site_origin || coalesce(path_prefix, '/')))
  -- One known file may serve a scan and the `markdown` command.
  AND if(address ^@ 'repo:', markdown_files > 0, mode <> 'markdown' OR NOT address ^@ '/')
  -- In a narrower scan, that nothing leads to a URL any more proves nothing. Nor does it where the other command may find one.
  AND (NOT ($is_narrower OR ($is_shared AND NOT if(mode = 'markdown', address ^@ 'repo:', address ^@ (site_origin || '/')))) OR CASE
      WHEN is_of_references THEN url IN (SELECT url FROM links UNION ALL SELECT url FROM urls WHERE embedded)
      ELSE url IN (SELECT url FROM urls)
  END)
