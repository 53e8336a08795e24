/*
id = "CC-DIFF-MOVE-001"
version = 2
severity = "error"
title = "A redirect leads to the wrong page"
kind = "diff"
needs = ["complete"]
evidence = ["answer"]
why = """
Visitors do not find what they came for, and search engines treat such a redirect as a 404. A new page has
this page's title, headings and content, and the redirect's target does not."""
fix = "Redirect the URL to its successor."

[params]
min_score = 0.3
*/
WITH alike AS (
    FROM candidate.successors()
)
SELECT f.url, 'Redirects to ' || f.successor || ', but its content is now at ' || best.successor AS message, best.successor AS suggestion
FROM candidate.fates() f
JOIN alike best ON best.url = f.url AND best.is_clear AND best.successor <> f.successor
LEFT JOIN alike actual ON actual.url = f.url AND actual.successor = f.successor
-- Phrases alone prove nothing, since two products may share a description.
WHERE fate = 'moved' AND best.score - best.phrase_score >= getvariable('min_score')
  AND coalesce(actual.score, 0) < best.score / 2
