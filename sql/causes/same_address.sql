-- Several rules find fault with one address that is missing or redirects, perhaps in each language or version.
SELECT
    id, concat_ws(' ', common_stem, regexp_extract(target, '\?.*'), is_missing) AS key,
    coalesce('Replace ' || verdict.quoted(target) || ' with ' || verdict.quoted(meant), 'Restore ' || verdict.quoted(target) || ', or remove what refers to it')
        || if(min(stem) OVER (PARTITION BY common_stem, is_missing) < max(stem) OVER (PARTITION BY common_stem, is_missing), ', in each language or version', '') AS title
FROM verdict.faults
WHERE is_missing OR (outcome = 'redirect' AND fragment IS NULL)
