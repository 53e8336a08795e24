/*
id = "CC-LINK-FRAGMENT-001"
version = 3
severity = "error"
title = "A link points to an anchor that does not exist"
markdown = true
exclude_sources = true
why = """
The visitor lands at the top of the page, not at the section that the link promises. A line range such as
`#L12-L34` needs both ends. The fragments of redirects and of listed URLs count too."""
fix = """
Correct the fragment, or restore the id. If a script adds the anchor, pass --render. If a script only reads
the fragment, exclude it in the policy."""
*/
WITH missing AS (
    SELECT m.url || '#' || fragment AS url, m.url AS fetch_url, fragment, respelt FROM missing_anchors m
), alike AS (
    SELECT m.url, name, fragment, starts_with(lower(name), lower(fragment) || '-') AS is_lengthened
    FROM missing m JOIN urls requested ON requested.url = m.fetch_url JOIN urls final ON final.url = requested.final_url
    JOIN anchors a ON a.url = final.page
    WHERE respelt IS NULL AND (is_lengthened OR jaro_winkler_similarity(lower(name), lower(fragment), 0.8) > 0)
), nearest AS (
    -- By edits, since Jaro-Winkler barely tells apart names that start alike, as those of an API do.
    SELECT url, arg_min(name, (NOT is_lengthened, levenshtein(lower(name), lower(fragment)), name)) AS name
    FROM alike
    GROUP BY url
)
SELECT
    l.url, 'The page has no anchor "' || l.fragment || '"' AS message,
    fetch_url || '#' || coalesce(respelt, nearest.name) AS replacement, respelt IS NOT NULL AS safe,
    role, source, source_file, line, source_note, written,
    -- A bare `#name` takes whichever URL its page has.
    if(bool_and(coalesce(starts_with(written, '#'), source = fetch_url AND signal = 'link')) OVER (PARTITION BY l.url), u.stable_url || '#' || l.fragment, l.url) AS stable_url
FROM missing l JOIN places p ON p.url = fetch_url AND named_fragment = l.fragment JOIN urls u ON u.url = fetch_url
LEFT JOIN nearest ON nearest.url = l.url
