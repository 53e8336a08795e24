-- The baseline's pages that could not be compared.
SELECT url, detail FROM candidate.fates() WHERE fate = 'unverified' AND NOT allowed
UNION ALL
-- What the baseline did not read may have been a page. Where the candidate serves it and lets it be indexed, nothing is lost.
SELECT was.url, 'the baseline did not read it'
FROM baseline.urls was
JOIN candidate.old_urls() o USING (url)
LEFT JOIN candidate.urls now ON now.url = here
LEFT JOIN candidate.urls final ON final.url = now.final_url
WHERE was.unread AND NOT was.embedded AND (final.outcome IN ('page', 'file') AND final.excluded_by IS NULL) IS NOT TRUE
ORDER BY url
