-- URLs and anchors that the baseline had, and that are gone. Needs --baseline.
SELECT url, 'url' AS kind, cause FROM candidate.fates() WHERE fate = 'lost'
UNION ALL
SELECT url || '#' || name, 'anchor', 'removed'
FROM candidate.fates() JOIN baseline.anchors was USING (url)
WHERE fate <> 'lost' AND NOT EXISTS (FROM candidate.anchors now WHERE now.url = successor AND now.name = was.name)
ORDER BY url
