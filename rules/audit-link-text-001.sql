/*
id = "CC-AUDIT-LINK-TEXT-001"
version = 2
severity = "warning"
title = "A link has no accessible name"
needs = ["indexable"]
enabled = false
why = "A screen reader can announce such a link only by its URL."
fix = "Give the link text, an `aria-label`, or an image with an `alt`."
*/
SELECT source AS url, 'Has links without a name' AS message, 'declared' AS role, line, written
FROM edges JOIN pages ON pages.url = source
WHERE indexable AND kind = 'link' AND element = 'a' AND text = ''
