-- A URL that a link points to, with its fragment.
CREATE VIEW links AS
SELECT
    u.url || coalesce('#' || fragment, '') AS url,  -- The URL with its fragment.
    u.url AS fetch_url,  -- The URL without it.
    fragment,  -- The fragment, without #.
    count,  -- How often it is linked.
    page_count,  -- From how many pages.
    CASE
        WHEN x.state = 'refused' THEN x.failure
        WHEN x.state IS NOT NULL THEN NULL
        WHEN u.outcome IN ('invalid', 'skipped', 'outside', 'unrequested') THEN u.reason
        WHEN final.outcome = 'unrequested' AND NOT r.too_long THEN final.reason
        ELSE left_to_script
    END AS skipped,  -- Why it was not checked.
    CASE
        WHEN x.state IN ('gone', 'unverified') THEN
            CASE WHEN x.status IS NOT NULL THEN 'http_status' WHEN x.failure IN ('no_such_host', 'given_up') THEN 'network_error' ELSE x.failure END
        WHEN r.loops OR r.too_long THEN 'too_many_redirects'
        WHEN final.failure IS NOT NULL THEN final.failure
        WHEN u.final_missing THEN 'http_status'
        WHEN anchor_missing THEN 'missing_fragment'
    END AS problem,  -- http_status, network_error, timeout, tls_error, too_many_redirects, missing_fragment, parsing_error or given_up.
    skipped IS NULL AND problem IS NULL AS ok,  -- It was checked, and has no problem.
    coalesce(x.state = 'gone', final.status IN (404, 410) OR (u.final_missing AND (final.is_success OR final.outcome = 'catch_all')) OR problem IN ('network_error', 'timeout', 'tls_error', 'missing_fragment'), false)
        AS dead,  -- It is gone: 404, 410, a not-found page, no response, or a missing anchor. --fail-on-dead gates on this.
    coalesce(x.state = 'gone', final.status <> 200, false) AS non_200,  -- It ends at a status other than 200.
    coalesce(x.status, final.status) AS status_code,  -- The status at the end of its redirects.
    coalesce(x.final_url, u.final_url) AS final_url,  -- Where its redirects end.
    final.content_type,  -- The Content-Type there.
    CASE WHEN x.failure IS NOT NULL THEN x.answer WHEN final.outcome = 'unverified' OR final.status BETWEEN 300 AND 399 THEN final.answer END
        AS error,  -- What went wrong, in words.
    coalesce(x.state = 'gone', problem IS NOT NULL) AS broken  -- It has a problem, which a rule reports.
FROM derived.link_targets
JOIN derived.urls u ON u.id = target_id
JOIN derived.urls final ON final.url = u.final_url
LEFT JOIN redirects r ON r.url = u.url
LEFT JOIN external_links x ON x.url = u.final_url
