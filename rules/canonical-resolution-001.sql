/*
id = "CC-CANONICAL-RESOLUTION-001"
version = 3
severity = "error"
title = "A canonical points to a page that has another canonical"
evidence = ["canonical"]
why = "Search engines do not promise to follow a chain of canonicals."
fix = "Use the last URL of the chain."
*/
SELECT
    c.url, 'Its canonical, ' || target || ', has another canonical: ' || t.canonical AS message,
    target AS canonical, target AS about, 'declared' AS role, c.file AS source_file, line, written
FROM canonicals c JOIN urls t ON t.url = target
WHERE has_effect AND target <> c.url AND outcome = 'page' AND excluded_by = 'canonicalized' AND NOT in_cycle
