/*
id = "CC-AUDIT-ALT-001"
version = 2
severity = "warning"
title = "An image has no alt attribute"
needs = ["indexable"]
enabled = false
exclude_sources = true
why = "A screen reader reads out its file name instead."
fix = """
Describe the image in `alt`. For a decoration, write `alt=""`."""
*/
SELECT target AS url, 'Is shown without an alt attribute' AS message, 'declared' AS role, source, e.file AS source_file, line
FROM edges e JOIN pages ON pages.url = source
WHERE indexable AND element = 'img' AND text IS NULL
