/*
id = "CC-EXTERNAL-LINK-003"
version = 1
severity = "warning"
title = "An external link no longer leads to its page"
needs = ["external", "external_pages"]
markdown = true
exclude_sources = true
why = """
The other site reports no error, but it sends the visitor to a home page, or shows a page whose title or heading
says that nothing was found. A short link to a home page does not count, nor does a project that has moved to a
host of its own."""
fix = "Link to the page's new address or to an archived copy, or remove the link."
*/
SELECT
    x.url,
    if(ends_at = 'home_page', 'The URL redirects to a home page, ' || final_url, 'The URL ' || answer || ' with a not-found page') AS message,
    final_url, x.title,
    'declared' AS role, source, e.file AS source_file, line, written,
    if(kind = 'link', 'link "' || text || '"', coalesce(usage, kind)) AS source_note
FROM external_losses JOIN external_links x USING (url) JOIN edges e ON e.target = x.url
-- A `#/route` names the page within an application.
WHERE NOT coalesce(regexp_matches(fragment, '^[/!]'), false)
