-- No link leads to any page of a folder.
WITH reached_folders AS (
    SELECT DISTINCT unnest(verdict.folders_of(folder)) AS folder
    FROM (SELECT DISTINCT regexp_extract(url, '^[^?]*/') AS folder FROM pages WHERE reachable)
), cut_off AS (
    SELECT id, url, min(folder) AS folder
    FROM (
        SELECT id, url, unnest(verdict.folders_of(url)) AS folder FROM verdict.faults
        WHERE rule_id IN ('CC-ORPHAN-001', 'CC-SITEMAP-COVERAGE-002', 'CC-DIFF-LOSS-SECTION')
    )
    ANTI JOIN reached_folders USING (folder)
    GROUP BY id, url
)
SELECT id, verdict.in_any_edition(folder) AS key, 'Link to the pages under ' || verdict.quoted(folder) || ', or remove them' AS title
FROM cut_off
QUALIFY count(DISTINCT url) OVER (PARTITION BY folder) > 1
