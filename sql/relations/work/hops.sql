-- One step of a redirect, by HTTP or by a refresh.
CREATE TABLE work.hops AS
SELECT url, location AS target, 'http' AS via, status IN (301, 308) AS permanent, location_fragment, NULL AS written, file, line
FROM work.addresses
WHERE location IS NOT NULL AND id NOT IN (SELECT id FROM work.catch_alls)
UNION ALL
SELECT d.url, d.target, 'refresh', delay = 0, nullif(regexp_extract(trim(written), '#(.*)', 1), ''), written, d.file, d.line
FROM work.declared d
JOIN work.addresses stub ON stub.url = d.url
JOIN work.addresses target ON target.url = d.target
WHERE kind = 'refresh' AND delay <= $REFRESH_SECONDS AND stub.is_success AND NOT stub.catch_all
  AND target.scope <> 'invalid_url'
  AND (target.stem, target.content_hash, target.title) IS DISTINCT FROM (stub.stem, stub.content_hash, stub.title)
QUALIFY row_number() OVER (PARTITION BY d.url ORDER BY artifact = 'html', position) = 1
