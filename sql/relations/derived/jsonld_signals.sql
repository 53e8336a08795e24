-- The JSON-LD types of each page, and the required properties that they have.
CREATE TABLE derived.jsonld_signals AS
SELECT url, type AS signal, NULL AS part_of, 'the JSON-LD type `' || min(written_type) || '`' AS what
FROM work.typed_nodes GROUP BY url, type
UNION ALL
SELECT
    url, type || '.' || property, concat_ws('.', type, nullif(regexp_extract(property, '^(.*)\.', 1), '')),
    min('`' || found_as || '` from the `' || written_type || '`')
FROM jsonld_properties WHERE present GROUP BY url, type, property
