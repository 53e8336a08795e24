/*
id = "CC-CANONICAL-CONSISTENCY-004"
version = 3
severity = "error"
title = "A canonical points to a URL that cannot be indexed"
evidence = ["noindex", "blocked"]
why = "The page defers to a URL that has noindex or is blocked, so neither of them is indexed."
fix = "Use an indexable URL, or remove the noindex or the block."
*/
SELECT
    c.url, 'Its canonical, ' || target || if(blocked, ', is blocked by robots.txt', ', has noindex') AS message,
    target AS canonical, target AS about, 'declared' AS role, c.file AS source_file, line, written
FROM canonicals c JOIN urls t ON t.url = target
WHERE has_effect AND target <> c.url AND (noindex OR blocked) AND outcome IN ('page', 'file', 'unrequested')
