/*
id = "CC-AUDIT-DESCRIPTION-002"
version = 2
severity = "warning"
title = "Pages share a description"
needs = ["indexable"]
enabled = false
why = "A description that fits every page says nothing about any of them."
fix = "Give each page its own description."
*/
SELECT url, 'Shares its description with ' || count(*) OVER alike - 1 || if(count(*) OVER alike = 2, ' other page', ' other pages') AS message,
    min(url) OVER alike AS shared_with
FROM pages
WHERE indexable AND regexp_matches(description, '[^\s\p{Z}]')
WINDOW alike AS (PARTITION BY trim(regexp_replace(description, '[\s\p{Z}]+', ' ', 'g')))
QUALIFY count(*) OVER alike > 1
