-- The places of one finding, one row for each file.
SELECT
    file, min(url) AS url, role, count(*) AS count, min(note) AS text,
    array_to_string(list_sort(list(DISTINCT line)), ', ') AS lines, (role, file, min(url)) AS natural_order
FROM (SELECT unnest(from_json($places, '[{"url": "VARCHAR", "file": "VARCHAR", "line": "INTEGER", "role": "VARCHAR", "note": "VARCHAR"}]'), recursive := true))
WHERE triage.has(concat_ws(' ', url, file || ':' || line, file, note), $q)
GROUP BY file, coalesce(file, url), role
