-- The successor of a moved page is no gain.
SELECT url, title
FROM candidate.pages
WHERE indexable AND url NOT IN (SELECT successor FROM candidate.fates(suggest := false) WHERE successor IS NOT NULL)
ORDER BY url
