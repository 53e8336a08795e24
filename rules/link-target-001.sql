/*
id = "CC-LINK-TARGET-001"
version = 3
severity = "error"
title = "A link is dead"
evidence = ["link", "item", "next", "answer"]
markdown = true
exclude_sources = true
why = """
Visitors and crawlers who follow the link get an error or a not-found page. Links in feeds, in `llms.txt` and
in `<link rel=next>` count too."""
fix = "Correct the link, restore the page, or redirect its old URL."
*/
SELECT
    url,
    'Linked, but ' || answer || coalesce(', unless ' || unread_configuration[1] || ' redirects it, which was not evaluated', '') AS message,
    status, replacement, safe
FROM urls LEFT JOIN replacements USING (url), scan
WHERE missing AND NOT blocked AND list_has_any(usages, ['link', 'item', 'next'])
