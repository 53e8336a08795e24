-- The first of these paths at which a JSON-LD node has a value.
CREATE MACRO derived.first_property(node, paths) AS
list_filter(paths, lambda path: derived.json_values(json_extract(node, '$.' || path)) <> [])[1]
