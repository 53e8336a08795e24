-- Addresses lie in a folder that the site lacks altogether.
WITH served AS (
    SELECT DISTINCT unnest(verdict.folders_of(folder)) AS folder
    FROM (SELECT DISTINCT regexp_extract(url, '^[^?]*/') AS folder FROM urls WHERE outcome IN ('page', 'file'))
    WHERE EXISTS (FROM verdict.faults WHERE is_missing)
), absent AS (
    SELECT id, min(folder) AS folder
    FROM (SELECT id, unnest(verdict.folders_of(target)) AS folder FROM verdict.faults WHERE is_missing AND meant IS NULL)
    ANTI JOIN served USING (folder)
    GROUP BY id
)
SELECT id, verdict.in_any_edition(folder) AS key, 'Restore the folder ' || verdict.quoted(folder) || ', or remove what refers to it' AS title
FROM absent, scan
WHERE complete
