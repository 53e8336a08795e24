-- The author's change renamed or deleted a page, a file or a whole folder.
WITH moved AS (
    SELECT
        id, is_missing, m.*, file <> old_file OR line > 1 OR new_url IS NOT NULL AS is_renamed,
        -- The same as `folder` for a file that was deleted.
        if(ends_with(file, old_file[len(folder) + 1:]), file[:len(file) - len(old_file) + len(folder)], NULL) AS new_folder,
        new_folder IS NOT NULL AND count(DISTINCT old_file) OVER (PARTITION BY folder, new_folder) > 1 AS is_of_folder
    FROM verdict.faults JOIN moves m ON m.url = address
    WHERE fragment IS NULL
)
SELECT
    id, if(is_of_folder, folder || ' ' || new_folder, old_file) AS key, file AS edit_file, line AS edit_line, true AS is_changed,
    CASE
        WHEN is_relative THEN 'This change moved `' || old_file || '`, so its relative links lead elsewhere'
        WHEN is_of_folder AND is_renamed THEN 'This change moved the folder `' || folder || '` to `' || new_folder || '`'
            || coalesce(', so that ' || verdict.quoted(url) || ' is now ' || verdict.quoted(new_url), '')
        WHEN is_of_folder THEN 'This change deleted the folder `' || folder || '`'
        WHEN new_url IS NOT NULL THEN 'After this change, ' || verdict.quoted(url) || ' must be ' || verdict.quoted(new_url)
        WHEN is_renamed THEN 'This change moved `' || old_file || '`, which is linked as ' || verdict.quoted(url)
        ELSE 'This change deleted `' || old_file || '`, which is linked as ' || verdict.quoted(url)
    END || '. Update the links' || if(is_missing AND NOT is_relative AND NOT url ^@ 'repo:', ', or add a redirect', '') AS title
FROM moved
