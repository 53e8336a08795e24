-- URLs and anchors that the baseline had, and that are gone. Needs --baseline.
WITH fates AS (
    FROM candidate.fates(suggest := false)
    WHERE (SELECT if(complete, true, error('The scan is incomplete, so what it lacks may still exist.')) FROM candidate.scan)
)
SELECT url, 'url' AS kind, cause FROM fates WHERE fate = 'lost'
UNION ALL
SELECT url || '#' || name, 'anchor', 'removed'
FROM fates JOIN baseline.anchors was USING (url)
WHERE fate <> 'lost' AND NOT EXISTS (FROM candidate.anchors now WHERE now.url = successor AND now.name = was.name)
ORDER BY url
