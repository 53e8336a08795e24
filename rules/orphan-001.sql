/*
id = "CC-ORPHAN-001"
version = 3
severity = "warning"
title = "An indexable page cannot be reached"
needs = ["complete"]
why = "Search engines give it little weight, and visitors find it only if a script links to it."
fix = "Link to it, give it noindex, or remove it. If a script builds your menu, pass --render-all."
*/
SELECT url, 'Indexable, but no links lead to it from the entry' AS message
FROM pages, scan
WHERE indexable AND NOT reachable AND split_part(url, '?', 1) IS DISTINCT FROM made_up_target
