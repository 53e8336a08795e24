/*
id = "CC-AUDIT-TITLE-002"
version = 2
severity = "warning"
title = "Pages share a title"
needs = ["indexable"]
enabled = false
why = "Readers cannot tell such pages apart in search results."
fix = "Give each page its own title."
*/
SELECT url, 'Shares its title with ' || count(*) OVER alike - 1 || if(count(*) OVER alike = 2, ' other page', ' other pages') AS message,
    min(url) OVER alike AS shared_with
FROM pages
WHERE indexable AND trim(title) <> ''
WINDOW alike AS (PARTITION BY title)
QUALIFY count(*) OVER alike > 1
