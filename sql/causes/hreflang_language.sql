-- One language is set up wrongly: its code is not accepted, or its pages do not link back.
SELECT id, 'code ' || key AS key, 'Replace the hreflang code `' || key || '` with one that search engines accept, such as `de` or `en-GB`' AS title
FROM verdict.faults
WHERE rule_id = 'CC-HREFLANG-CODE-001'
UNION ALL
SELECT id, 'return ' || edition, 'Have pages such as ' || verdict.quoted(key) || ' declare the other languages as their hreflang alternates'
FROM (
    SELECT *, list_filter(string_split(lower(key), '/'), lambda name: list_contains(getvariable('editions'), name))::VARCHAR AS edition
    FROM verdict.faults WHERE rule_id = 'CC-HREFLANG-RECIPROCAL-001'
)
QUALIFY count(DISTINCT common_stem) OVER (PARTITION BY edition) >= $TEMPLATE_PAGES
