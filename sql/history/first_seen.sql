-- When each of today's findings was first seen; and when it came back, if a complete scan since then did not have it.
WITH scans AS (
    SELECT scan, scanned_at, complete, sum(complete::INTEGER) OVER (ORDER BY scan) AS complete_so_far
    FROM history.scans WHERE scanned_at <= (SELECT scanned_at FROM candidate.scan)
), sightings AS (
    SELECT fingerprint, scan FROM history.findings SEMI JOIN verdict.findings USING (fingerprint)
    UNION
    SELECT fingerprint, (SELECT max(scan) FROM scans) FROM verdict.findings
), runs AS (
    SELECT
        fingerprint, scanned_at,
        complete_so_far - complete::INTEGER > lag(complete_so_far) OVER (PARTITION BY fingerprint ORDER BY scan) AS is_back
    FROM sightings JOIN scans USING (scan)
)
SELECT fingerprint, min(scanned_at) AS first_seen, max(scanned_at) FILTER (is_back) AS seen_again FROM runs GROUP BY fingerprint
