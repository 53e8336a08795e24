-- The values of a JSON-LD property, which may be one or an array, without those that are empty.
CREATE MACRO derived.json_values(property) AS
list_filter(
    CASE json_type(property) WHEN 'ARRAY' THEN json_extract(property, '$[*]') ELSE [property] END,
    lambda one: NOT regexp_full_match(one::VARCHAR, 'null|"\s*"|\{\}|\[\]')
)
