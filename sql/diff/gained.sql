-- The successor of a moved page is no gain. Neither is a page that an incomplete baseline may have missed.
SELECT url, title
FROM candidate.pages
WHERE indexable AND url NOT IN (SELECT successor FROM candidate.fates() WHERE successor IS NOT NULL)
  AND ((SELECT complete FROM baseline.scan) OR url IN (
      SELECT here FROM baseline.urls JOIN candidate.old_urls() USING (url) WHERE status IS NOT NULL AND NOT unread
  ))
  AND url NOT IN (SELECT here FROM candidate.old_urls() WHERE may_keep_noindex)
ORDER BY url
