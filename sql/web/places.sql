-- The places of one finding, one row for each file.
SELECT
    file, min(url) AS url, role, count(*) AS count, min(note) AS text,
    array_to_string(list_sort(list(DISTINCT line)), ', ') AS lines, (role, file, min(url)) AS natural_order
FROM (
    SELECT url, role, note, coalesce(edit_file, file) AS file, if(edit_file IS NULL, line, edit_line) AS line
    FROM verdict.places WHERE id IN (SELECT id FROM verdict.findings WHERE fingerprint = $finding AND NOT is_excluded)
)
WHERE triage.has(concat_ws(' ', url, file || ':' || line, file, note), $q)
GROUP BY file, coalesce(file, url), role
