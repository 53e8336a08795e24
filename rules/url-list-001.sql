/*
id = "CC-URL-LIST-001"
version = 2
severity = "error"
title = "A listed URL no longer leads to a page"
needs = ["lists"]
replaces = "CC-URL-LIST-003"
evidence = ["answer"]
order_by = "number"
why = """
The list holds URLs that people visit or link to. Search engines treat a redirect to the home page as a 404."""
fix = "Restore the page, or redirect its URL to the page that replaces it."
*/
SELECT
    l.url, checked_url AS about, number,
    'Listed, but ' || CASE
        WHEN u.final_outcome = 'loop' THEN 'redirects in a loop'
        WHEN twin.final_missing THEN 'redirects to ' || final.url || ', whose path is dead'
        WHEN final.page = entry_page THEN 'redirects to the entry page'
        WHEN u.outcome = 'redirect' THEN 'redirects to ' || final.url || ', which ' || final.answer
        ELSE u.answer
    END AS message,
    'declared' AS role, l.file AS source_file, line, 'sheet ' || sheet AS source_note
FROM listed_urls l JOIN urls u ON u.url = checked_url JOIN urls final ON final.url = u.final_url
LEFT JOIN urls twin ON twin.url = final.counterpart AND final.reason = 'twin_origin', scan
WHERE target IS NULL AND (
    u.final_missing OR twin.final_missing OR u.final_outcome = 'loop'
    OR (u.outcome = 'redirect' AND final.page = entry_page
        AND u.stem NOT IN (SELECT stem FROM urls WHERE url IN (entry_url, entry_page, site)))
)
