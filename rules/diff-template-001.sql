/*
id = "CC-DIFF-TEMPLATE-001"
version = 1
severity = "error"
title = "A template lost something that search engines need"
kind = "diff"
exclude_sources = true
site_wide = true
order_by = "pages_lost"
why = """
Five or more pages of one segment lose the same signal, and they are at least half of those that had it, or nearly all
of one URL shape or language. Every page still returns 200, so nothing else shows the loss until the search results change."""
fix = """
Restore it in the template. If the change is meant, run `crawlcontract accept --key KEY` on the scan's snapshot, or add an
exclusion with that `key`."""
*/
WITH lost AS (
    SELECT *, signal || '@' || segment AS key, mode(loss ORDER BY loss) OVER (PARTITION BY segment, signal) AS usual_loss
    FROM candidate.lost_signals() WHERE by_template AND NOT signal ^@ 'extract:'
)
SELECT
    coalesce(entry_page, entry_url) AS url, key,
    format('The template of {} {} on {:,} of {:,} pages. If that is meant, accept or exclude the key {}',
           segment, usual_loss, pages_lost, pages_before, to_json(key)) AS message,
    segment, signal, pages_lost, pages_before,
    lost.url AS source, file AS source_file, line, 'now "' || shared_wording || '"' AS source_note
FROM lost, candidate.scan
