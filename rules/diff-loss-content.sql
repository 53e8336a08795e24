/*
id = "CC-DIFF-LOSS-CONTENT"
version = 3
severity = "warning"
title = "A page lost much of its content"
kind = "diff"
why = """
A failed include or data source leaves a page that still returns 200 and says little. The limits are
`max_word_loss_percent` and `max_heading_loss_percent`."""
fix = "Restore the content, or exclude the page if the cut is meant."

[params]
max_word_loss_percent = 50
max_heading_loss_percent = 15
*/
SELECT
    new.url, f.url AS baseline_url,
    format('Went from {} to {} words, and from {} to {} headings',
           old.word_count, new.word_count, old.heading_count, new.heading_count) AS message,
    old.word_count AS words_before, new.word_count AS words_after,
    old.heading_count AS headings_before, new.heading_count AS headings_after
FROM candidate.fates(suggest := false) f
JOIN baseline.pages old ON old.url = f.url
JOIN candidate.pages new ON new.url = successor AND new.body_hash <> old.body_hash
WHERE 100 * (old.word_count - new.word_count)::BIGINT
        > getvariable('max_word_loss_percent')::DECIMAL(9, 6) * old.word_count
   OR 100 * (old.heading_count - new.heading_count)
        > getvariable('max_heading_loss_percent')::DECIMAL(9, 6) * old.heading_count
