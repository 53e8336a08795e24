/*
id = "CC-JSONLD-SYNTAX-001"
version = 1
severity = "warning"
title = "A JSON-LD block is not valid JSON"
why = "Search engines ignore the whole block, so the page loses its rich results."
fix = """
Have the template write the block with a JSON encoder. Look for a trailing comma or an unescaped quote."""
*/
SELECT url, 'Has a JSON-LD block that is not valid JSON' AS message, line
FROM jsonld
WHERE NOT valid
