-- Addresses have another ending or letter case than the site serves. One setting of the generator or the host decides that.
WITH styles AS (
    SELECT
        *, stem = verdict.stem_of(meant) AS has_same_case,
        regexp_extract(split_part(target, '?', 1), $STEM_SUFFIX) AS ending, regexp_extract(split_part(meant, '?', 1), $STEM_SUFFIX) AS served_ending
    FROM verdict.faults WHERE lower(stem) = lower(verdict.stem_of(meant))
)
SELECT
    id, if(has_same_case, ending || ' ' || served_ending, 'case') AS key,
    CASE
        WHEN NOT has_same_case THEN 'Write addresses in the letter case that the site serves'
        WHEN (ending, served_ending) = ('', '/') THEN 'Add the trailing slash to addresses, or set the site to serve them without it'
        WHEN (ending, served_ending) = ('/', '') THEN 'Remove the trailing slash from addresses, or set the site to serve them with it'
        WHEN served_ending IN ('', '/') THEN 'Leave `' || ltrim(ending, '/') || '` out of addresses'
        ELSE 'End addresses with `' || served_ending || '`'
    END || ': ' || verdict.quoted(target) || ' is at ' || verdict.quoted(meant) AS title
FROM styles
-- A dead link in the wrong case is one author's slip. A host that redirects it does so for all.
WHERE if(has_same_case, ending <> served_ending, NOT is_missing)
