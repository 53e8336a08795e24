-- Each URL with its verdicts, and the references between URLs.
CREATE TABLE derived.urls AS
WITH own AS (
    SELECT regexp_extract(site, '^https?://(?:www\.)?([^/:]+)', 1) AS domain, site FROM facts.scan
)
SELECT
    a.id, a.url, a.outcome, a.status, a.content_type, r.target AS redirect_to, a.blocked,
    if(a.outcome = 'page', s.elected, NULL) AS page,
    if(a.status = 200 AND NOT a.catch_all, a.file, NULL) AS file,
    a.noindex, a.canonical, a.canonicalized,
    a.listed AS in_sitemap,
    a.id IN (SELECT target_id FROM work.targets WHERE kind = 'link') AS linked,
    a.id IN (SELECT target_id FROM work.targets WHERE kind = 'asset') AS embedded,
    final.url AS final_url,
    if(r.loops, 'loop', final.outcome) AS final_outcome,
    final.status AS final_status,
    if(a.scope = 'site', a.unrequested, a.scope) AS reason,
    a.failure,
    CASE a.outcome
        WHEN 'invalid' THEN 'is no URL'
        WHEN 'skipped' THEN 'lies outside the scope of the scan'
        WHEN 'outside' THEN 'lies outside the site'
        WHEN 'unverified' THEN a.error
        WHEN 'unrequested' THEN 'was not requested'
        WHEN 'redirect' THEN 'redirects to ' || r.target
        WHEN 'dead' THEN coalesce(a.error, 'answers ' || a.status)
        WHEN 'catch_all' THEN 'answers as any made-up path does'
        WHEN 'error_page' THEN 'is an error page'
        ELSE 'answers 200'
    END AS answer,
    a.counterpart,
    a.stem,
    if(starts_with(a.url, site), site || nullif(regexp_extract(a.url[len(site) + 1:], '^[^/?]+/'), ''), NULL) AS section,
    nullif(regexp_extract(a.url, '^[a-z][a-z0-9+.-]*://[^/]*'), '') AS origin,
    regexp_extract(a.url, '^https?://([^/:]+)', 1) AS host,
    a.scope = 'external_origin'
        AND regexp_matches(host, '\.[a-z][a-z0-9-]+$')
        AND NOT regexp_matches(host, '\.(localhost|local|internal|test|lan)$')
        AND NOT ends_with('.' || host, '.' || domain)
        AND NOT ends_with(domain, '.' || regexp_replace(host, '^www\.', '')) AS other_domain
FROM work.answers a
LEFT JOIN work.spellings s USING (id)
LEFT JOIN redirects r ON r.url = a.url
JOIN work.answers final ON final.url = coalesce(r.final_url, a.url), own;

CREATE VIEW urls AS SELECT * EXCLUDE (id, host) FROM derived.urls;

CREATE TABLE derived.other_edges AS
SELECT url AS source, target, kind, code AS text, if(artifact = 'html', 'head', artifact) AS region, file, line
FROM declarations
WHERE in_head
UNION ALL
SELECT url, target, 'redirect', NULL, via, file, line FROM redirects;

CREATE VIEW edges AS
SELECT
    source.url AS source, target.url AS target, target.page AS target_page,
    kind, fragment, text, rel, region, element, source.file, line
FROM derived.links
JOIN derived.urls source ON source.id = source_id
JOIN derived.urls target ON target.id = target_id
UNION ALL
SELECT source, target, page, kind, NULL, text, NULL, region, NULL, e.file, line
FROM derived.other_edges e JOIN derived.urls ON url = target;

CREATE TABLE derived.link_targets AS
WITH wanted AS (
    SELECT
        t.*,
        split_part(fragment, ':~:', 1) AS name,
        coalesce(try(url_decode(replace(name, '+', '%2B'))), name) AS decoded,
        -- `#top`, `#/route` and `#!route` need no anchor.
        if(name <> '' AND lower(decoded) <> 'top' AND name[1] NOT IN ('/', '!')
           AND final.outcome IN ('page', 'error_page') AND coalesce(keeps_fragment, true),
           final.document_id, NULL) AS document_id
    FROM work.targets t
    JOIN work.answers target ON target.id = target_id
    LEFT JOIN work.chains c ON c.url = target.url
    JOIN work.answers final ON final.url = coalesce(c.final_url, target.url)
    WHERE kind = 'link'
)
SELECT
    target_id, fragment, count, page_count,
    w.document_id IS NOT NULL AND written.name IS NULL AND plain.name IS NULL AS anchor_missing
FROM wanted w
LEFT JOIN facts.anchors written ON written.document_id = w.document_id AND written.name = w.name
LEFT JOIN facts.anchors plain ON plain.document_id = w.document_id AND plain.name = decoded;

CREATE VIEW links AS
SELECT
    u.url || coalesce('#' || fragment, '') AS url, u.url AS fetch_url, fragment, count, page_count,
    CASE
        WHEN u.outcome IN ('invalid', 'skipped', 'outside', 'unrequested') THEN u.reason
        WHEN final.outcome = 'unrequested' AND r.hops <= 10 THEN final.reason
    END AS skipped,
    CASE
        WHEN r.loops OR r.hops > 10 THEN 'too_many_redirects'
        WHEN final.failure IS NOT NULL THEN final.failure
        WHEN final.outcome = 'dead' THEN 'http_status'
        WHEN anchor_missing THEN 'missing_fragment'
    END AS problem,
    skipped IS NULL AND problem IS NULL AS ok,
    coalesce(final.status IN (404, 410) OR problem IN ('network_error', 'timeout', 'tls_error', 'missing_fragment'), false) AS dead,
    coalesce(final.status <> 200, false) AS non_200,
    final.status AS status_code, u.final_url, final.content_type,
    CASE WHEN final.outcome = 'unverified' OR final.status BETWEEN 300 AND 399 THEN final.answer END AS error
FROM derived.link_targets
JOIN derived.urls u ON u.id = target_id
JOIN derived.urls final ON final.url = u.final_url
LEFT JOIN redirects r ON r.url = u.url;
