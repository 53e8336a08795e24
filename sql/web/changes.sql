SELECT url, remark, count(*) OVER () AS total
FROM triage.changes
WHERE kind = $kind AND contains(lower(url || ' ' || remark), lower($q))
ORDER BY position
LIMIT $limit OFFSET $offset
