-- Addresses lie in a folder that the site lacks altogether.
WITH served AS (
    SELECT DISTINCT unnest(verdict.folders_of(folder)) AS folder
    FROM (SELECT DISTINCT regexp_extract(url, '^[^?]*/') AS folder FROM (
        SELECT url FROM urls WHERE outcome IN ('page', 'file') UNION ALL FROM facts.repository_paths
    ))
    WHERE EXISTS (FROM verdict.faults WHERE is_missing)
), absent AS (
    SELECT id, common_stem, min(folder) AS folder
    FROM (
        SELECT id, common_stem, unnest(verdict.folders_of(stem || if(contains(parse_filename(stem), '.'), '', '/'))) AS folder
        FROM verdict.faults WHERE is_missing AND meant IS NULL AND NOT target ^@ 'repo:/../'
    )
    ANTI JOIN served USING (folder)
    GROUP BY id, common_stem
)
SELECT id, verdict.in_any_edition(folder) AS key, 'Restore the folder ' || verdict.quoted(folder) || ', or remove what refers to it' AS title
FROM absent, scan
WHERE complete
QUALIFY count(DISTINCT common_stem) OVER (PARTITION BY verdict.in_any_edition(folder)) > 1
