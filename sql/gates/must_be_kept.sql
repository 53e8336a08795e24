-- What a release must keep of its baseline: its pages, and its other kept targets.
SELECT url FROM pages WHERE indexable
UNION
SELECT url FROM kept_targets
ORDER BY url
