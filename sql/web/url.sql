-- What refers to $u, to another URL variant of its page, or to its anchor: one row for each page and kind.
WITH referring AS (
    FROM edges
    WHERE target IN (SELECT url FROM urls WHERE url = $address OR page = (SELECT page FROM urls WHERE url = $address))
      AND if($anchor = '', source IS DISTINCT FROM target_page, fragment = $anchor)
)
SELECT
    source AS url, kind, count(*) AS count, min(text) AS text,
    coalesce(min(edit_file), r.file) AS file,
    array_to_string(list_sort(list(DISTINCT if(edit_file IS NULL, r.line, edit_line))), ', ') AS lines,
    (kind <> 'link', source, kind) AS natural_order
FROM referring r
LEFT JOIN (SELECT source, line, written, min(edit_file) AS edit_file, min(edit_line) AS edit_line FROM edits GROUP BY ALL)
    USING (source, line, written)
WHERE triage.has(concat_ws(' ', source, r.file, edit_file, text), $q)
GROUP BY source, kind, r.file, edit_file IS NULL
