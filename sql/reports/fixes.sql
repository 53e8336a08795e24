-- What each finding's replacement comes to in the sources. An edit is safe only if it is for every link that it changes.
SELECT
    id, w.file, w.line, start AS "column", old, new, obstacle, digest, count(DISTINCT (source, written)) AS places,
    bool_and(bool_and(r.safe)) OVER (PARTITION BY w.file, w.line, start, new) AS safe
FROM verdict.replaced r LEFT JOIN facts.rewrites w USING (source, written, url)
GROUP BY id, w.file, w.line, start, old, new, obstacle, digest
ORDER BY ALL
