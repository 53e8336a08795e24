-- Why $url is indexable or not, and which of its signals decides that.
SELECT
    u.url, u.page, u.outcome, u.status, u.content_type, u.answer, u.file, u.final_url, u.reason, r.chain,
    if(u.outcome = 'unverified', u.answer, NULL) AS error,
    p.title, p.depth, p.reachable, p.word_count, p.segment,
    CASE
        WHEN u.blocked THEN 'blocked'
        WHEN u.outcome NOT IN ('page', 'file') THEN 'answer'
        ELSE replace(u.excluded_by, 'canonicalized', 'canonical')
    END AS decided_by,
    CASE decided_by
        WHEN 'blocked' THEN 'Not indexable: robots.txt blocks it'
        WHEN 'answer' THEN if(u.outcome IN ('unrequested', 'unverified', 'outside', 'skipped'), 'Unknown', if(u.url ^@ 'repo:', 'Dead', 'Not indexable'))
            || ': it ' || coalesce((SELECT 'is on another site, and ' || answer FROM external_links WHERE url = $url), u.answer) || coalesce(' (' || (SELECT meaning FROM reasons WHERE code = u.reason) || ')', '')
        WHEN 'noindex' THEN 'Not indexable: it has noindex'
        WHEN 'canonical' THEN 'Not indexable: its canonical is ' || u.canonical
        ELSE CASE
            WHEN u.outcome = 'file' AND u.url ^@ 'repo:' THEN 'In the repository, and not on the site'
            WHEN u.outcome = 'file' THEN 'A file, not a page'
            WHEN u.page <> u.url THEN 'A URL variant of ' || u.page
            WHEN NOT p.reachable AND complete THEN 'Indexable, but no path of links leads to it from the entry'
            ELSE 'Indexable'
        END
    END AS verdict
FROM urls u LEFT JOIN pages p ON p.url = u.page LEFT JOIN redirects r ON r.url = u.url, scan
WHERE u.url = $url
