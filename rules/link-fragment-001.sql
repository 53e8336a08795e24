/*
id = "CC-LINK-FRAGMENT-001"
version = 2
severity = "error"
title = "A link points to an anchor that does not exist"
exclude_sources = true
why = """
The visitor lands at the top of the page, not at the section that the link promises. A line range such as
`#L12-L34` needs both ends."""
fix = "Correct the fragment, or restore the id. If a script adds the anchor, pass --render."
*/
SELECT
    l.url, 'The page has no anchor "' || l.fragment || '"' AS message,
    'declared' AS role, source, e.file AS source_file, line, 'link "' || text || '"' AS source_note, written,
    'missing anchors are like `#' || regexp_replace(l.fragment, '\d+', '*', 'g') || '`' AS cause,
    -- A bare `#name` takes whichever URL its page has.
    if(bool_and(coalesce(starts_with(written, '#'), source = target)) OVER (PARTITION BY l.url), u.stable_url || '#' || l.fragment, l.url) AS stable_url
FROM links l JOIN edges e ON e.target = fetch_url AND e.fragment = l.fragment JOIN urls u ON u.url = fetch_url
WHERE problem = 'missing_fragment'
