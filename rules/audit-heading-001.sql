/*
id = "CC-AUDIT-HEADING-001"
version = 1
severity = "warning"
title = "A page has no h1"
needs = ["indexable"]
enabled = false
why = "Readers and screen readers use the main heading to learn what a page is about."
fix = "Add an <h1>."
*/
SELECT url, 'Has no h1' AS message FROM pages WHERE indexable AND url NOT IN (SELECT url FROM headings WHERE level = 1)
