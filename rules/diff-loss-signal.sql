/*
id = "CC-DIFF-LOSS-SIGNAL"
version = 1
severity = "warning"
title = "A page lost something that search engines need"
kind = "diff"
why = """
The page is still indexable, but will show or rank worse. Where most of its segment loses the same signal,
CC-DIFF-TEMPLATE-001 reports that instead."""
fix = "Restore it, or accept the finding if the change is meant."
*/
WITH cut_off AS (
    -- A whole section that is cut off is one fault, and not one for each of its pages.
    SELECT unnest(list(url)) AS url FROM baseline.pages
    WHERE reachable AND indexable AND section IS NOT NULL
      AND section NOT IN (SELECT section FROM candidate.pages WHERE reachable AND section IS NOT NULL)
    GROUP BY section HAVING count(*) >= 3
)
SELECT
    url, signal AS key,
    upper(loss[1]) || loss[2:] || coalesce(': it shares "' || shared_wording[:100] || '" with another page', '') AS message,
    segment, baseline_url, file AS source_file, line
FROM candidate.lost_signals()
WHERE NOT by_template AND NOT signal ^@ 'extract:' AND NOT (signal = 'followed-link' AND baseline_url IN (FROM cut_off))
