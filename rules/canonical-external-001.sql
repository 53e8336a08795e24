/*
id = "CC-CANONICAL-EXTERNAL-001"
version = 3
severity = "warning"
title = "A canonical points to another domain"
why = """
The page gives its place in search results to the other domain. That is right for a cross-post, and a costly
mistake otherwise."""
fix = "If the page is the original, name its own URL. If it is a cross-post, exclude it in the policy."
*/
SELECT
    c.url, 'Its canonical is on another domain: ' || target AS message,
    'declared' AS role, c.file AS source_file, line, written, target AS canonical
FROM canonicals c JOIN urls t ON t.url = target
WHERE has_effect AND other_domain
