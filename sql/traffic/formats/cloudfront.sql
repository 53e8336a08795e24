-- The values are in the order of the #Fields line, as in any W3C log. A value is percent-encoded once more, and `-` is empty.
CREATE OR REPLACE MACRO field(cells, name) AS cells[list_position(string_split(getvariable('fields'), ' '), name)];
CREATE OR REPLACE VIEW requests AS
SELECT
    nullif(field(cells, 'x-host-header'), '-') AS host,  -- cs(Host) is the distribution's own name
    coalesce(field(cells, 'cs-method'), 'GET') AS method,
    -- Only the escapes of escapes are undone, so that an encoded `?` stays in the path.
    replace(concat(field(cells, 'cs-uri-stem'), '?' || nullif(field(cells, 'cs-uri-query'), '-')), '%25', '%') AS target,
    try_cast(field(cells, 'sc-status') AS INTEGER) AS status,
    decoded(field(cells, 'cs(user-agent)')) AS agent,
    try_cast(field(cells, 'date') || ' ' || field(cells, 'time') AS TIMESTAMP) AS time,
    len(cells) = len(string_split(getvariable('fields'), ' ')) AS is_read
FROM (SELECT string_split(replace(line, E'\t', ' '), ' ') AS cells FROM lines)
