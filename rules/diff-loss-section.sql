/*
id = "CC-DIFF-LOSS-SECTION"
version = 3
severity = "warning"
title = "A whole section can no longer be reached"
kind = "diff"
needs = ["complete"]
why = """
When the one link to a section goes, its pages still build, and nobody finds them. A section that redirects to
reachable pages has moved, and is not lost."""
fix = "Link to the section again, or redirect it."

[params]
min_pages = 3
*/
SELECT old.section AS url, 'Had ' || count(*) || ' reachable indexable pages, and now has none' AS message
FROM candidate.fates() f
JOIN baseline.pages old ON old.url = f.url
LEFT JOIN candidate.pages new ON new.url = successor
WHERE old.reachable AND old.section IS NOT NULL AND NOT allowed
  AND old.section NOT IN (SELECT section FROM candidate.pages WHERE reachable AND indexable AND section IS NOT NULL)
GROUP BY old.section
HAVING count(*) >= getvariable('min_pages') AND count(*) FILTER (new.reachable) = 0
