-- Indexable pages with no link from the body text of another page.
SELECT url, title, inlinks
FROM pages
WHERE indexable AND url NOT IN (
    SELECT target_page FROM edges WHERE kind = 'link' AND region IN ('main', 'body') AND source <> target_page
)
ORDER BY url
