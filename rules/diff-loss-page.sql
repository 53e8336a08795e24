/*
id = "CC-DIFF-LOSS-PAGE"
version = 1
severity = "warning"
title = "An indexable URL is lost"
kind = "diff"
needs = ["complete"]
evidence = ["answer", "noindex", "blocked"]
why = """
A lost URL takes its rankings, bookmarks and inbound links with it. This rule reports the losses that stay
within `max_indexable_url_loss_percent`."""
fix = """
Restore the page, or redirect its URL permanently to its successor. List intended removals in `allow_lost`."""
*/
WITH fates AS (
    FROM candidate.fates()
), lost AS (
    FROM fates WHERE fate = 'lost' AND NOT allowed
)
SELECT
    url, 'Was indexable, and is lost: ' || cause || coalesce(' (' || detail || ')', '') AS message,
    cause AS loss, suggestion, 'are lost: ' || cause AS cause
FROM lost
WHERE 100 * (SELECT count(*) FROM lost)
    <= coalesce(getvariable('max_indexable_url_loss_percent'), 5)::DECIMAL(9, 6) * (SELECT count(*) FROM fates)
