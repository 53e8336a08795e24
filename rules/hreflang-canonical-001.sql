/*
id = "CC-HREFLANG-CANONICAL-001"
version = 2
severity = "error"
title = "An alternate's canonical is another URL"
evidence = ["canonical"]
why = """
hreflang works between canonical URLs only. Often each translation names the original as its canonical."""
fix = "Give the translation a canonical of its own, and name that URL as the alternate."
*/
SELECT
    h.url, target AS key, target AS about, 'Its alternate ' || target || ' has the canonical ' || t.canonical AS message,
    'declared' AS role, source, h.file AS source_file, line, 'hreflang ' || code AS source_note
FROM hreflang h JOIN pages p USING (url) JOIN urls t ON t.url = target
WHERE indexable AND outcome = 'page' AND excluded_by = 'canonicalized'
