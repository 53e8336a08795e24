/*
id = "CC-AUDIT-SCHEMA-001"
version = 1
severity = "warning"
title = "Structured data lacks a required property"
needs = ["indexable"]
enabled = false
why = """
Google shows no rich result for a node that lacks one. The relation `required_properties` lists them, each with its source."""
fix = "Add the property, or remove the node."
*/
SELECT
    url, type || '.' || property AS key,
    '`' || written_type || '` lacks ' || array_to_string(
        list_transform(list_filter(any_of, lambda name: NOT contains(name, '[')), lambda name: '`' || name || '`'), ' or '
    ) || coalesce(' in its `' || each_of || '`', '') AS message,
    line
FROM jsonld_properties JOIN required_properties USING (type, property) SEMI JOIN (FROM pages WHERE indexable) USING (url)
WHERE NOT present
