/*
id = "CC-AUDIT-DESCRIPTION-001"
version = 2
severity = "warning"
title = "A page has no description"
needs = ["indexable"]
enabled = false
why = "Search engines and link previews then pick a passage of their own."
fix = "Add a meta description."
*/
SELECT url, 'Has no description' AS message FROM pages WHERE indexable AND NOT regexp_matches(coalesce(description, ''), '[^\s\p{Z}]')
