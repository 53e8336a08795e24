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
WITH h1_lost AS (
    -- That is a lost signal, and reported as one. Such a page has lost headings only as far as it has lost others.
    SELECT url,
        (SELECT count(*) FROM baseline.headings h WHERE h.url = baseline_url AND level > 1)
            - (SELECT count(*) FROM candidate.headings h WHERE h.url = lost.url AND level > 1) AS others_lost
    FROM candidate.lost_signals() lost WHERE signal = 'h1'
), compared AS (
    SELECT
        new.url, f.url AS baseline_url, new.segment, old.word_count AS words_before, new.word_count AS words_after,
        old.heading_count AS headings_before, new.heading_count AS headings_after,
        100 * (words_before - words_after)::BIGINT > getvariable('max_word_loss_percent')::DECIMAL(9, 6) * words_before AS lost_words,
        100 * least(headings_before - headings_after, others_lost)
            > getvariable('max_heading_loss_percent')::DECIMAL(9, 6) * headings_before AS lost_headings
    FROM candidate.fates() f
    JOIN baseline.pages old ON old.url = f.url
    JOIN candidate.pages new ON new.url = successor AND new.body_hash <> old.body_hash AND (new.own_hash = old.own_hash) IS NOT TRUE
    LEFT JOIN h1_lost ON h1_lost.url = new.url
)
SELECT
    * EXCLUDE (lost_words, lost_headings),
    'Lost ' || concat_ws(', and ',
        if(lost_words, format('{:,} of its {:,} words', words_before - words_after, words_before), NULL),
        if(lost_headings, format('{:,} of its {:,} headings', headings_before - headings_after, headings_before), NULL)
    ) AS message
FROM compared
WHERE lost_words OR lost_headings
