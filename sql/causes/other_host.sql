-- Addresses name the same wrong origin, as they do where the generator's base URL is wrong. The dead links to a host that
-- works have nothing in common.
WITH named AS (
    -- Each cross-post has its own reason for a canonical on another domain, unless that has the page's own path.
    SELECT *, evidence ->> 'canonical' AS canonical,
        nullif(regexp_extract(if(ends_with(verdict.stem_of(canonical), regexp_replace(stem, $ORIGIN, '')), canonical, target), '^[a-z]+://[^/]*'), '') AS host
    FROM verdict.faults
)
SELECT
    id, host AS key,
    CASE
        WHEN failure = 'no_such_host' THEN 'Replace the links to `' || host || '`, which no longer exists'
        WHEN min(meant) OVER alike IS NOT NULL THEN 'Replace `' || host || '` with `' || regexp_extract(min(meant) OVER alike, $ORIGIN) || '` in addresses'
        ELSE 'Correct the addresses that start with `' || host || '`'
    END AS title
FROM named
LEFT JOIN external_links x ON x.url = target
WHERE host <> getvariable('origin') AND (NOT rule_id ^@ 'CC-EXTERNAL-' OR failure = 'no_such_host') AND rule_id ^@ 'CC-'
WINDOW alike AS (PARTITION BY host)
