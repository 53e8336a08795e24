/*
id = "CC-CANONICAL-CONSISTENCY-003"
version = 3
severity = "error"
title = "A canonical is not a page of the site"
evidence = ["answer"]
why = "The page gives up its own place in the index for a URL that cannot take it."
fix = """
Use the URL at which the page returns 200. A wrong host or path usually comes from the generator's base URL."""
*/
SELECT
    c.url, 'Its canonical, ' || target || ', ' || if(host_kind IS NULL, answer, 'is on a ' || host_kind || ' host') AS message,
    target AS canonical, target AS about, suggestion,
    'declared' AS role, c.file AS source_file, line, written
FROM canonicals c JOIN urls t ON t.url = target LEFT JOIN near_misses m ON m.url = target
WHERE has_effect AND (missing OR outcome IN ('redirect', 'error_page', 'outside', 'invalid', 'unverified')) AND NOT other_domain
