-- Addresses need the same change at the start of their path: a base path, a folder too many, a folder that moved.
WITH paths AS (
    SELECT id, target, meant, string_split(stem, '/')[4:] AS written, string_split(verdict.stem_of(meant), '/')[4:] AS wanted
    FROM verdict.faults WHERE meant ^@ (origin || '/')
), compared AS (
    SELECT *, coalesce(list_position(
        list_transform(range(1, least(len(written), len(wanted)) + 1), lambda n: written[-n] = wanted[-n]), false
    ) - 1, least(len(written), len(wanted))) AS kept
    FROM paths
), prefixes AS (
    SELECT
        *, array_to_string([''] || written[:len(written) - kept] || [''], '/') AS old, array_to_string([''] || wanted[:len(wanted) - kept] || [''], '/') AS new
    FROM compared WHERE kept > 0
)
SELECT
    -- Dates aside, which one setting for permalinks adds or drops.
    id, regexp_replace(verdict.in_any_edition(old) || ' ' || verdict.in_any_edition(new), '\b\d+/', '0/', 'g') || (len(written) - len(wanted)) AS key,
    CASE
        WHEN old = '/' THEN 'Put `' || new || '` in front of addresses'
        WHEN new = '/' THEN 'Leave `' || old || '` out of addresses'
        ELSE 'Start addresses with `' || new || '`, not with `' || old || '`'
    END || ': ' || verdict.quoted(target) || ' is at ' || verdict.quoted(meant) AS title
FROM prefixes
WHERE old <> new
