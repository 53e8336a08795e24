/*
id = "CC-DIFF-LOSS-PAGE"
version = 2
severity = "warning"
title = "An indexable URL is lost"
kind = "diff"
loses_url = true
evidence = ["answer", "noindex", "blocked"]
why = """
A lost URL takes its rankings, bookmarks and inbound links with it. Where the losses pass
`max_indexable_url_loss_percent`, CC-DIFF-LOSS-INDEXABLE reports them instead."""
fix = """
Restore the page, or redirect its URL permanently to its successor. List intended removals in `allow_lost`."""
*/
SELECT
    url, 'Was indexable, and is lost: ' || cause || coalesce(' (' || detail || ')', '') AS message,
    cause AS loss, suggestion
FROM candidate.fates()
WHERE fate = 'lost' AND NOT allowed
