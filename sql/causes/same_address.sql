-- Several rules find fault with one address that is missing or redirects, perhaps in each language or version.
SELECT
    id, common_stem || regexp_extract(target, '\?.*') AS key,
    coalesce('Replace ' || verdict.quoted(target) || ' with ' || verdict.quoted(meant), 'Restore ' || verdict.quoted(target) || ', or remove what refers to it')
        || if(min(stem) OVER (PARTITION BY common_stem) < max(stem) OVER (PARTITION BY common_stem), ', in each language or version', '') AS title
FROM verdict.faults
WHERE is_missing OR (outcome = 'redirect' AND fragment IS NULL)
