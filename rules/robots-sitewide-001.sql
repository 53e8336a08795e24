/*
id = "CC-ROBOTS-SITEWIDE-001"
version = 3
severity = "error"
title = "No page of the site is indexable"
needs = ["complete"]
why = """
A staging robots.txt, a site-wide noindex or a wrong canonical host takes the whole site out of search
results."""
fix = "Remove the setting that was meant for staging."
*/
SELECT
    entry_page AS url,
    'No page is indexable: ' || CASE
        WHEN EXISTS (FROM directives d WHERE d.url = entry_page AND artifact = 'header' AND d.noindex)
            THEN 'X-Robots-Tag says noindex. If only the preview adds that header, pass --ignore-preview-noindex'
        WHEN blocked THEN 'robots.txt blocks the entry page'
        WHEN noindex THEN 'the entry page has noindex. For a staging site, pass --ignore-sitewide-noindex'
        ELSE 'even the entry page names another URL as its canonical'
    END AS message,
    role, source, source_file, line, source_note
FROM scan JOIN pages ON pages.url = entry_page JOIN places USING (url)
WHERE NOT EXISTS (FROM pages WHERE indexable)
  AND signal IN ('blocked', 'noindex', 'canonical') AND (signal <> 'canonical' OR canonical <> url)
