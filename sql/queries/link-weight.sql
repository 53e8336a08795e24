-- Pages by their internal PageRank, where 1 is the average.
WITH RECURSIVE shares AS (
    SELECT source, url, 1 / count(*) OVER (PARTITION BY source) AS share
    FROM (
        SELECT DISTINCT source, final.page AS url
        FROM edges JOIN urls t ON t.url = target JOIN urls final ON final.url = t.final_url
        WHERE kind = 'link' AND final.page <> source AND NOT contains(lower(coalesce(rel, '')), 'nofollow')
    )
), rounds AS (
    SELECT 0 AS round, url, 1::DOUBLE AS weight FROM pages
    UNION ALL
    SELECT round + 1, url, sum(weight) FROM (
        SELECT round, url, 0.15 AS weight FROM rounds
        UNION ALL
        SELECT round, s.url, 0.85 * weight * share FROM rounds r JOIN shares s ON s.source = r.url
    )
    WHERE round < 20
    GROUP BY round, url
)
SELECT url, round(weight / avg(weight) OVER (), 3) AS weight, inlinks, depth
FROM rounds JOIN pages USING (url)
WHERE round = 20
ORDER BY 2 DESC, url
