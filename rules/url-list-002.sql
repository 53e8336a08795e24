/*
id = "CC-URL-LIST-002"
version = 2
severity = "error"
title = "A redirect does not match the redirect map"
needs = ["lists"]
replaces = "CC-URL-LIST-003"
evidence = ["answer"]
order_by = "number"
why = "A missing, temporary or wrong redirect loses the old URL's visitors and rankings."
fix = "Redirect the old URL to the map's target, permanently unless the map says otherwise, or correct the map."
*/
WITH followed AS (
    SELECT
        l.*, u.answer, u.final_url, u.final_missing OR u.final_outcome = 'loop' AS is_dead, r.permanent,
        coalesce(final.page, final.url) = coalesce(wanted_final.page, wanted_final.url) AS arrives
    FROM listed_urls l
    JOIN urls u ON u.url = checked_url JOIN urls final ON final.url = u.final_url
    JOIN urls wanted ON wanted.url = l.target JOIN urls wanted_final ON wanted_final.url = wanted.final_url
    LEFT JOIN redirects r ON r.url = checked_url
    WHERE u.outcome NOT IN ('outside', 'skipped') AND u.final_outcome NOT IN ('unrequested', 'unverified')
)
SELECT
    url, checked_url AS about, number, target,
    'Should lead to ' || target || ', but ' || CASE
        WHEN permanent IS NULL THEN answer
        WHEN NOT arrives THEN 'ends at ' || final_url
        WHEN is_dead THEN 'that URL is dead'
        WHEN permanent THEN 'the redirect is permanent, and not a ' || expected_status
        ELSE 'the redirect is temporary'
    END AS message,
    'declared' AS role, file AS source_file, line, 'sheet ' || sheet AS source_note
FROM followed
WHERE NOT arrives OR is_dead OR NOT coalesce(permanent = (coalesce(expected_status, 301) IN (301, 308)), checked_url = target)
