-- What a release must keep of its baseline: pages, linked documents and working redirects.
SELECT url FROM pages WHERE indexable
UNION
SELECT url FROM kept_targets
ORDER BY url
