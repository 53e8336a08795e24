-- The JSON-LD types of each page, and the required properties that they have.
CREATE TABLE derived.jsonld_signals AS
WITH outer_types AS (
    -- A WebPage only wraps what matters, so its loss does not stand for that.
    SELECT url, position, min(type) AS outer_type FROM work.typed_nodes WHERE depth = 0 AND type <> 'WebPage' GROUP BY ALL
)
SELECT url, type AS signal, if(min(depth) > 0, min(outer_type), NULL) AS part_of, 'the JSON-LD type `' || min(written_type) || '`' AS what
FROM work.typed_nodes LEFT JOIN outer_types USING (url, position) GROUP BY url, type
UNION ALL
SELECT
    url, type || '.' || property, concat_ws('.', type, nullif(regexp_extract(property, '^(.*)\.', 1), '')),
    min('`' || found_as || '` from the `' || written_type || '`')
FROM jsonld_properties WHERE present GROUP BY url, type, property
