-- References that an older release did not read, on pages that have not changed since. They are not new.
WITH unchanged AS (
    SELECT now.url FROM candidate.pages now JOIN baseline.pages was USING (stable_url, body_hash)
), unseen AS (
    SELECT source, target, fragment FROM candidate.edges
    ANTI JOIN (SELECT DISTINCT target FROM baseline.edges) USING (target)
)
SELECT unnest([target, target || '#' || fragment]) AS url
FROM unseen
QUALIFY bool_and(source IN (FROM unchanged) OR source NOT IN (SELECT url FROM candidate.pages)) OVER (PARTITION BY target)
