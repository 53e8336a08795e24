/*
id = "CC-LINK-FRAGMENT-001"
version = 1
severity = "error"
title = "A link names an anchor that does not exist"
exclude_sources = true
why = "The visitor lands at the top of the page, not at the part that the link promises."
fix = "Correct the fragment, or restore the id. Exclude fragments that a script resolves."
*/
SELECT
    url, 'The page has no anchor "' || l.fragment || '"' AS message,
    'declared' AS role, source, file AS source_file, line, 'link "' || text || '"' AS source_note,
    'missing anchors are like `#' || regexp_replace(l.fragment, '\d+', '*', 'g') || '`' AS cause
FROM links l JOIN edges e ON e.target = fetch_url AND e.fragment = l.fragment
WHERE problem = 'missing_fragment'
