/*
id = "CC-CANONICAL-PLACEMENT-001"
version = 2
severity = "warning"
title = "A canonical or hreflang tag is outside <head>"
why = """
Search engines ignore these tags in the body. The head ends early at any element that does not belong there,
such as `<div>`, `<img>` or a custom one."""
fix = "Move the tag up, before the element that ends `<head>`, or move that element into the body."
*/
SELECT
    url, 'A canonical or hreflang tag comes after the end of <head>, so it is ignored' AS message,
    'declared' AS role, file AS source_file, line, kind || ': ' || target AS source_note
FROM declarations
WHERE NOT in_head
