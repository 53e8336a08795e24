/*
id = "CC-AUDIT-TITLE-001"
version = 1
severity = "warning"
title = "A page has no title"
needs = ["indexable"]
enabled = false
why = "Search results, tabs and bookmarks show the title."
fix = "Add a <title> that says what the page is about."
*/
SELECT url, 'Has no title' AS message FROM pages WHERE indexable AND trim(coalesce(title, '')) = ''
