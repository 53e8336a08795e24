-- The author's change renamed or deleted a page, a file or a whole folder.
WITH moved AS (
    SELECT
        id, m.*, file <> old_file OR line > 1 OR new_url IS NOT NULL AS is_renamed,
        count(DISTINCT old_file) OVER (PARTITION BY folder) > 1 AND folder IS NOT NULL AS is_of_folder
    FROM verdict.faults JOIN moves m ON m.url = address
    WHERE fragment IS NULL
)
SELECT
    id, if(is_of_folder, folder || '/' || is_renamed, old_file) AS key, file AS edit_file, line AS edit_line, true AS is_changed,
    CASE
        WHEN is_of_folder AND is_renamed THEN 'This change moved the folder `' || folder || '`'
            || coalesce(', so that ' || verdict.quoted(url) || ' is now `' || new_url || '`', '') || '. Update the links, and redirect the old addresses'
        WHEN is_of_folder THEN 'This change deleted the folder `' || folder || '`. Remove the links to its pages, or redirect them'
        WHEN is_renamed THEN 'This change moved ' || verdict.quoted(url) || ' to `' || coalesce(new_url, file)
            || '`. Update the links, and redirect the old address'
        ELSE 'This change deleted `' || old_file || '`. Remove the links to ' || verdict.quoted(url) || ', or redirect it'
    END AS title
FROM moved
