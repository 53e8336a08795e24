/*
id = "CC-URL-LIST-003"
version = 1
severity = "warning"
title = "A listed URL is closed to search engines or to visitors"
needs = ["lists"]
evidence = ["noindex", "blocked"]
order_by = "number"
why = "The list holds URLs that people visit or link to. Such a page drops out of search results."
fix = "Remove the noindex, the block or the password. If the page is meant to be closed, take it off the list."
*/
WITH followed AS (
    SELECT
        l.*, u.blocked AS is_barred, final.url AS final_url, final.blocked, final.noindex,
        -- Where the entry page has a password field too, it is the login box of every page.
        p.has_password AND (NOT entry.has_password OR (u.stem <> final.stem AND p.word_count < 100)) AS asks_password
    FROM listed_urls l JOIN urls u ON u.url = checked_url JOIN urls final ON final.url = u.final_url
    LEFT JOIN pages p ON p.url = final.page, pages entry JOIN scan ON entry.url = entry_page
    WHERE NOT u.final_missing AND u.final_outcome IN ('page', 'file', 'unrequested')
)
SELECT
    url, if(is_barred, checked_url, final_url) AS about, number,
    'Listed, but ' || if(is_barred OR final_url = checked_url, '', 'redirects to ' || final_url || ', which ') || CASE
        WHEN is_barred OR blocked THEN 'is blocked by robots.txt'
        WHEN asks_password THEN 'asks for a password'
        ELSE 'has noindex'
    END AS message,
    'declared' AS role, file AS source_file, line, 'sheet ' || sheet AS source_note
FROM followed
WHERE is_barred OR blocked OR noindex OR asks_password
