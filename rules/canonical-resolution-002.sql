/*
id = "CC-CANONICAL-RESOLUTION-002"
version = 3
severity = "error"
title = "Canonicals form a cycle"
why = "Each page of the cycle defers to the next, so none claims to be the original."
fix = "Pick one page, and have it and the others name it."
*/
SELECT
    c.url, 'Its canonical, ' || target || ', leads back to it' AS message,
    'declared' AS role, c.file AS source_file, line, written, target AS canonical
FROM canonicals c JOIN urls t ON t.url = target
WHERE has_effect AND in_cycle AND NOT (noindex OR blocked)
