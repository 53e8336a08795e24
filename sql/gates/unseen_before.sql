-- URLs whose findings only a newer release can raise, though nothing about them has changed. They are not new.
WITH unchanged AS (
    SELECT now.url FROM candidate.pages now JOIN baseline.pages was USING (stable_url, body_hash)
), unseen AS (
    SELECT source, target, fragment FROM candidate.edges
    ANTI JOIN (SELECT DISTINCT target FROM baseline.edges) USING (target)
)
-- A kind of reference that the older release did not read, on pages that are still the same.
SELECT unnest([target, target || '#' || fragment]) AS url
FROM unseen
QUALIFY bool_and(source IN (FROM unchanged) OR source NOT IN (SELECT url FROM candidate.pages)) OVER (PARTITION BY target)
UNION
-- A response that it did not know for a catch-all's.
SELECT url
FROM candidate.urls now JOIN baseline.urls was USING (url, status)
WHERE now.outcome = 'catch_all' AND was.outcome IN ('catch_all', 'redirect')
