/*
id = "CC-DIFF-LOSS-ANCHOR"
version = 1
severity = "info"
title = "A heading's anchor is gone"
kind = "diff"
needs = ["heading_anchors"]
why = "Other sites and bookmarks still link to it, and now land at the top of the page."
fix = "Keep the old anchor on the heading or beside it."
*/
WITH pairs AS (
    SELECT url, successor, old.word_count - new.word_count AS words_lost
    FROM candidate.fates() JOIN baseline.pages old USING (url) JOIN candidate.pages new ON new.url = successor
    WHERE NOT old.list_continuation
), headed AS (
    SELECT
        *, lag(text, 1, '') OVER in_order AS above, lead(text, 1, '') OVER in_order AS below,
        len(string_split(text, ' ')) AS words
    FROM (
        SELECT true AS is_old, p.*, h.* EXCLUDE (url) FROM pairs p JOIN baseline.headings h USING (url)
        UNION ALL
        SELECT false, p.*, h.* EXCLUDE (url) FROM pairs p JOIN candidate.headings h ON h.url = successor
    )
    WHERE anchor IS NOT NULL
    WINDOW in_order AS (PARTITION BY is_old, url ORDER BY position)
), lost AS (
    FROM headed h WHERE is_old AND NOT EXISTS (FROM candidate.anchors now WHERE now.url = successor AND now.name = anchor)
), gained AS (
    FROM headed h WHERE NOT is_old AND NOT EXISTS (FROM baseline.anchors was WHERE was.url = h.url AND was.name = anchor)
), heirs AS (
    -- It stands between the same headings. If it is reworded, the rest of the page is as long as it was.
    SELECT url, was.anchor, min(now.anchor) AS heir
    FROM lost was JOIN gained now USING (url, level, above, below)
    WHERE was.text = now.text OR was.words_lost = was.words - now.words
    GROUP BY ALL HAVING min(now.anchor) = max(now.anchor)
)
SELECT DISTINCT
    successor || '#' || anchor AS url, 'Was the anchor of the heading "' || text[:100] || '"' AS message, successor AS source,
    successor || '#' || heir AS suggestion
FROM lost LEFT JOIN heirs USING (url, anchor)
