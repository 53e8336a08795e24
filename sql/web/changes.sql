SELECT url, kind, remark, position AS natural_order
FROM triage.changes
WHERE $kind IN ('', kind) AND triage.has(url || ' ' || remark, $q)
