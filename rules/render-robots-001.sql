/*
id = "CC-RENDER-ROBOTS-001"
version = 1
severity = "error"
title = "A script removes a page's noindex"
needs = ["rendering"]
evidence = ["noindex"]
why = """
Search engines obey the noindex in the HTML before they run any script, so the page stays out of the index."""
fix = "Leave the noindex out of the HTML. A script may add one where it is needed."
*/
SELECT url, 'The HTML has noindex, and a script removes it' AS message
FROM rendering
WHERE field = 'noindex' AND raw = 'true'
