-- One address of a source is built into all the places of several findings, as a layout's is. Two addresses on one line
-- are two causes.
SELECT
    id, any_value(spot) AS key, any_value(edit_file) AS edit_file, any_value(edit_line) AS edit_line,
    'Correct line ' || any_value(edit_line) || ' of `' || any_value(edit_file) || '`, which makes addresses such as '
        || verdict.quoted(address) AS title
FROM (SELECT *, edit_file || ':' || edit_line || ':' || coalesce(edit_column::VARCHAR, written) AS spot FROM verdict.fault_places)
JOIN verdict.faults USING (id)
WHERE NOT is_observed
GROUP BY id, address HAVING count(spot) = count(*) AND min(spot) = max(spot)
