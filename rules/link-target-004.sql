/*
id = "CC-LINK-TARGET-004"
version = 3
severity = "warning"
title = "A link goes to a page whose canonical is another page"
evidence = ["canonical"]
exclude_sources = true
why = """
The site's links say that this page matters, and its canonical says that another does. On a paginated list,
that hides the later pages."""
fix = "Link to the canonical page, or give this one a canonical of its own."
*/
SELECT
    t.url, t.url AS stable_url, 'Linked, but its canonical is ' || t.canonical AS message, t.canonical,
    'declared' AS role, source, e.file AS source_file, line, 'link "' || text || '"' AS source_note, written
FROM urls t JOIN urls c ON c.url = t.canonical JOIN edges e ON target = t.url AND kind = 'link'
WHERE t.linked AND NOT t.blocked AND NOT t.noindex AND c.page <> t.page AND source <> t.page
  AND NOT (c.stem = t.stem AND contains(t.url, '?'))
