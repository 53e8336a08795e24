-- Addresses name the same wrong origin, as they do where the generator's base URL is wrong. The dead links to a host that
-- works have nothing in common.
SELECT
    id, host AS key,
    CASE
        WHEN failure = 'no_such_host' THEN 'Replace the links to `' || host || '`, which no longer exists'
        WHEN meant IS NOT NULL THEN 'Replace `' || host || '` with `' || regexp_extract(meant, $ORIGIN) || '` in addresses'
        ELSE 'Correct the addresses that start with `' || host || '`'
    END AS title
FROM (SELECT *, nullif(regexp_extract(coalesce(evidence ->> 'canonical', target), '^[a-z]+://[^/]*'), '') AS host FROM verdict.faults) f
LEFT JOIN external_links x ON x.url = target
WHERE host <> getvariable('origin') AND (rule_id <> 'CC-EXTERNAL-LINK-001' OR failure = 'no_such_host') AND rule_id ^@ 'CC-'
