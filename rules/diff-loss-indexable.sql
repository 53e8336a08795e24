/*
id = "CC-DIFF-LOSS-INDEXABLE"
version = 3
severity = "error"
title = "The release loses too many indexable URLs"
kind = "diff"
loses_url = true
replaces = "CC-DIFF-LOSS-PAGE"
why = """
Each lost URL takes its rankings, bookmarks and inbound links with it. The limit is
`max_indexable_url_loss_percent` of the baseline's indexable pages; new pages do not offset it. After an
incomplete scan, `min_sample_losses` or more losses are held against the pages that it read."""
fix = """
Restore the page, or redirect its URL permanently to its successor. List intended removals in `allow_lost`."""

[params]
max_indexable_url_loss_percent = 5
min_sample_losses = 5
*/
WITH fates AS (
    FROM candidate.fates()
), lost AS (
    FROM fates
    WHERE fate = 'lost' AND NOT allowed
), share AS (
    SELECT (SELECT count(*) FROM lost) AS losses, count(*) AS total, count(*) FILTER (fate <> 'unverified') AS compared FROM fates
)
SELECT
    lost.url, 'Was indexable, and is lost: ' || cause || coalesce(' (' || detail || ')', '') AS message,
    lost.cause AS loss, suggestion,
    'observed' AS role, source, file AS source_file, line, note AS source_note
FROM lost
LEFT JOIN candidate.signals s
    ON s.url = lost.url AND signal IN ('answer', replace(lost.cause, 'canonicalized', 'canonical')), share
WHERE 100 * losses > getvariable('max_indexable_url_loss_percent')::DECIMAL(9, 6)
    * if(losses >= getvariable('min_sample_losses'), compared, total)
