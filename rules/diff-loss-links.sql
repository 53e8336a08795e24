/*
id = "CC-DIFF-LOSS-LINKS"
version = 3
severity = "warning"
title = "A page lost many of its internal links"
kind = "diff"
why = """
A broken menu or list cuts pages off without making any link dead. The limit is `max_link_loss_percent`."""
fix = "Restore the links, or exclude the page if the cut is meant."

[params]
max_link_loss_percent = 10
*/
SELECT
    new.url, f.url AS baseline_url,
    format('Went from {} to {} distinct internal link targets', old.outlinks, new.outlinks) AS message,
    old.outlinks AS links_before, new.outlinks AS links_after
FROM candidate.fates() f
JOIN baseline.pages old ON old.url = f.url
JOIN candidate.pages new ON new.url = successor
WHERE 100 * (old.outlinks - new.outlinks) > getvariable('max_link_loss_percent')::DECIMAL(9, 6) * old.outlinks
  -- Two URL variants count as one target only once both have been read.
  AND old.url NOT IN (
      SELECT source FROM baseline.edges WHERE kind = 'link' AND target IN (
          SELECT url FROM baseline.urls QUALIFY unread AND count(*) OVER (PARTITION BY stem) > 1
      )
  )
