/*
id = "CC-AUDIT-DUPLICATE-001"
version = 2
severity = "warning"
title = "Pages have the same main content"
needs = ["indexable"]
enabled = false
why = "Search engines index one of them, and may not choose the one that you want."
fix = "Merge the pages, or give the copies a canonical."
*/
SELECT url, 'Shares its main content with ' || count(*) OVER alike - 1 || if(count(*) OVER alike = 2, ' other page', ' other pages') AS message,
    min(url) OVER alike AS shared_with
FROM pages
WHERE indexable AND word_count > 0
WINDOW alike AS (PARTITION BY content_hash)
QUALIFY count(*) OVER alike > 1
