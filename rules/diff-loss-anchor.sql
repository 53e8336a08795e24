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
SELECT DISTINCT successor || '#' || anchor AS url, 'Was the anchor of the heading "' || text[:100] || '"' AS message, successor AS source
FROM candidate.fates() f
JOIN baseline.pages old ON old.url = f.url
JOIN baseline.headings h ON h.url = f.url
WHERE successor IS NOT NULL AND anchor IS NOT NULL AND NOT list_continuation
  AND NOT EXISTS (FROM candidate.anchors now WHERE now.url = successor AND now.name = anchor)
