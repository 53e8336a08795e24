/*
id = "CC-HREFLANG-INDEXABILITY-001"
version = 2
severity = "error"
title = "An alternate cannot be indexed"
evidence = ["blocked", "noindex", "answer"]
why = """
Search engines cannot send readers of that language to a URL that is missing, redirects, has noindex or is
blocked."""
fix = "Use the URL at which the translation returns 200 and is indexable, or remove the alternate."
*/
SELECT
    h.url, target AS key, target AS about,
    'Its alternate ' || target || ' ' || CASE
        WHEN t.blocked THEN 'is blocked by robots.txt'
        WHEN t.noindex AND outcome IN ('page', 'file') THEN 'has noindex'
        ELSE answer
    END AS message,
    'declared' AS role, source, h.file AS source_file, line, 'hreflang ' || code AS source_note
FROM hreflang h JOIN pages p USING (url) JOIN urls t ON t.url = target
WHERE indexable AND (
    t.blocked OR missing OR outcome IN ('error_page', 'invalid') OR (outcome = 'outside' AND origin IS NULL)
    OR if(outcome = 'redirect', lower(code) <> 'x-default', t.noindex)
)
