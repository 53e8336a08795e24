/*
id = "CC-ROBOTS-ENTRY-001"
version = 1
severity = "error"
title = "The entry page cannot be indexed"
evidence = ["blocked", "noindex"]
why = """
The home page is the page that people search for most, and the other pages are indexable, so this is rarely
meant."""
fix = "Remove the noindex, or allow the page in robots.txt."
*/
SELECT url, if(blocked, 'robots.txt blocks the entry page', 'The entry page has noindex') AS message
FROM pages JOIN scan ON url = entry_page
WHERE (blocked OR noindex) AND EXISTS (FROM pages WHERE indexable)
