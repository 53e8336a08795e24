/*
id = "CC-LINK-TARGET-004"
version = 2
severity = "warning"
title = "A link goes to a page that canonicalizes elsewhere"
exclude_sources = true
why = """
The site's links say that this page matters, and its canonical says that another does. On a paginated list,
that hides the later pages."""
fix = "Link to the canonical page, or give this one a canonical of its own."
*/
WITH hits AS (
    SELECT places.* EXCLUDE (signal), t.page, t.canonical
    FROM urls t JOIN urls c ON c.url = t.canonical JOIN places ON places.url = t.url
    WHERE t.linked AND NOT t.blocked AND c.page <> t.page AND signal IN ('link', 'canonical')
      AND NOT (c.stem = t.stem AND contains(t.url, '?'))
)
SELECT * EXCLUDE (page), url AS stable_url, 'Linked, but its canonical is ' || canonical AS message
FROM hits
WHERE role = 'observed' OR source <> page
QUALIFY bool_or(role = 'declared') OVER (PARTITION BY url)
