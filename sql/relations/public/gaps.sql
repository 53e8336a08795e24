-- Something that the scan could not check.
CREATE TABLE gaps AS
WITH left_alone AS (
    SELECT url, 'URL' AS noun, explanation FROM work.unread
    UNION ALL
    SELECT url, 'URL', CASE failure
        WHEN 'private_address' THEN 'not at a public address; see --external-allow'
        WHEN 'secret' THEN 'on another site, and not requested since it contains one of your secrets'
        ELSE 'redirected to a URL that is not requested'
    END
    FROM external_links WHERE state = 'refused'
    UNION ALL
    SELECT url, 'page', 'still shows next to nothing after rendering' || if(document_id IN (
        SELECT document_id FROM facts.renderings WHERE refused IS NOT NULL
    ), ', perhaps because a request was refused; see --render-allow', ', so its links may be unknown')
    FROM derived.documents JOIN work.breakdowns USING (document_id) WHERE symptom IS NULL AND NOT is_unverified
    UNION ALL
    SELECT url || '#' || fragment, 'fragment', 'on another site, where the page is not HTML, needs JavaScript or was not read in full'
    FROM work.fragments JOIN derived.urls ON id = target_id JOIN external_links x USING (url), facts.scan
    WHERE external_anchors AND state = 'ok' AND NOT EXISTS (
        FROM facts.external WHERE url_id = id AND document_id NOT IN (FROM work.sparse) AND document_id IS NOT NULL
    )
    UNION ALL
    SELECT url || '#' || fragment, 'fragment', 'a route or a state that only a script reads'
    FROM derived.absent_anchors JOIN derived.urls ON id = target_id WHERE meaning = 'script_route'
)
SELECT
    subject,  -- What was not checked.
    reason  -- Why not.
FROM facts.gaps
UNION ALL
SELECT url, 'it ' || flaw || ', so its links were not read' FROM work.answers WHERE flaw IS NOT NULL
UNION ALL
SELECT url, detail FROM sitemaps WHERE state = 'unread'
UNION ALL
SELECT 'the public address', site || if(site_from = 'default', ' stands in for it', ' was read from the ' || site_from)
    || ' and went unchecked; name it with --public-origin'
FROM scan WHERE mode = 'directory' AND site_from <> 'flag'
UNION ALL
SELECT count(*) || ' ' || noun || if(count(*) = 1, '', 's') || ', such as ' || min(url)[:200], explanation
FROM left_alone
GROUP BY noun, explanation
UNION ALL
SELECT file || ':' || line || coalesce(' (' || sheet || ')', ''), 'a row that ' || skip_reason FROM listed_urls WHERE skip_reason IS NOT NULL
UNION ALL
SELECT count(*) || if(count(*) = 1, ' row of ', ' rows of ') || l.file || ', such as line ' || min(line),
    'it leads outside the scan, or to a URL that was not requested'
FROM listed_urls l JOIN derived.urls u ON u.url = checked_url
WHERE final_outcome IN ('unrequested', 'skipped') OR (final_outcome = 'outside' AND target IS NULL) OR u.outcome = 'outside'
GROUP BY l.file
