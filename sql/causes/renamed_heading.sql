-- The author's change reworded or deleted a heading.
SELECT
    id, file || '#' || fragment AS key, file AS edit_file, line AS edit_line, true AS is_changed,
    coalesce(
        'This change renamed the heading at ' || verdict.quoted(address) || ' to `#' || split_part(new_url, '#', 2) || '`. Update the links, or keep the old id',
        'This change removed or rewrote the section at ' || verdict.quoted(address) || '. Update the links, or restore it'
    ) AS title
FROM verdict.faults JOIN moves m ON m.url = address
WHERE fragment IS NOT NULL
