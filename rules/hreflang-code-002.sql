/*
id = "CC-HREFLANG-CODE-002"
version = 2
severity = "error"
title = "One hreflang code names two URLs"
why = "A search engine cannot tell which of them is the translation."
fix = "Keep one URL for each code. Tags, headers and sitemaps count together."
*/
SELECT
    url, lower(code) AS key, 'The code "' || lower(code) || '" names more than one URL' AS message,
    'declared' AS role, source, h.file AS source_file, line, target AS source_note
FROM hreflang h JOIN pages USING (url)
WHERE indexable
WINDOW same_code AS (PARTITION BY url, lower(code))
QUALIFY min(coalesce(target_page, target)) OVER same_code <> max(coalesce(target_page, target)) OVER same_code
