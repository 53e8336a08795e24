-- Each URL with its verdicts. `urls` shows it without its id.
CREATE TABLE derived.urls AS
WITH own AS (
    SELECT regexp_extract(site, '^https?://(?:www\.)?([^/:]+)', 1) AS domain, site, admitted_origins FROM facts.scan
), on_error_page AS (
    -- With what style sheets, manifests and sitemaps name, which no page depends on either.
    SELECT target_id AS id, count(*) AS count
    FROM derived.other_links JOIN work.answers source ON source.id = source_id
    WHERE source.outcome = 'error_page' OR usage IN ('css', 'font', 'app_icon', 'sitemap_image')
    GROUP BY target_id HAVING bool_or(source.outcome = 'error_page')
), used AS (
    SELECT target_id AS id, list(DISTINCT usage) AS usages, bool_or(kind = 'asset') AS embedded, sum(count) AS count
    FROM work.targets GROUP BY id
)
SELECT
    a.id, a.url, a.outcome, a.status, a.content_type, a.size, r.target AS redirect_to, a.blocked,
    CASE WHEN a.outcome = 'page' THEN s.elected WHEN a.format = 'markdown' THEN a.url END AS page,
    coalesce(if(a.is_success AND NOT a.catch_all, a.file, NULL), sitemap.file) AS file,
    closed.url IS NOT NULL AS noindex, a.canonical, a.canonicalized,
    CASE WHEN a.blocked THEN 'blocked' WHEN noindex THEN 'noindex' WHEN a.canonicalized THEN 'canonicalized' END AS excluded_by,
    if(a.outcome = 'page', s.stable_url, NULL) AS stable_url,
    a.listed AS in_sitemap,
    list_sort(coalesce(used.usages, [])) AS usages,
    list_contains(coalesce(used.usages, []), 'link') AS linked,
    coalesce(used.embedded, false) AS embedded,
    a.in_repository, a.missing, a.has_base, a.is_success, a.format, a.flaw, a.flaw_line, a.seconds, a.document_id AS served_document_id, a.late_line, a.has_login_path,
    coalesce(used.embedded AND used.count = on_error_page.count, false) AS error_page_only,
    a.url IN (SELECT target FROM redirects WHERE is_used) AS redirect_target,
    (final.missing OR (final.outcome = 'error_page' AND NOT a.has_error_name)) AND NOT coalesce(r.loops, false) AS final_missing,
    final.url AS final_url,
    if(r.loops, 'loop', final.outcome) AS final_outcome,
    final.status AS final_status,
    if(a.scope = 'site', a.unrequested, a.scope) AS reason,
    a.failure,
    a.outcome = 'unverified' OR coalesce(a.unrequested IN (SELECT code FROM reasons WHERE counts_as IS NOT NULL), false) AS unread,
    CASE a.outcome
        WHEN 'invalid' THEN 'is not a valid URL'
        WHEN 'skipped' THEN 'is outside the scope of the scan'
        WHEN 'outside' THEN 'is outside the site'
        WHEN 'unverified' THEN a.error
        WHEN 'unrequested' THEN 'was not requested'
        WHEN 'redirect' THEN 'redirects to ' || r.target
        WHEN 'dead' THEN coalesce(a.error, 'returns ' || a.status || if(a.is_success, ' with a not-found page', ''))
        WHEN 'catch_all' THEN if(a.is_success, 'returns the same page as', 'redirects to the same page as') || ' a made-up URL'
        WHEN 'error_page' THEN 'is an error page'
        ELSE 'returns ' || a.status
    END AS answer,
    a.counterpart,
    a.stem,
    if(starts_with(a.url, site) AND NOT a.in_repository, site || nullif(regexp_extract(a.url[len(site) + 1:], '^[^/?]+/'), ''), NULL) AS section,
    segment,
    nullif(regexp_extract(a.url, '^[a-z][a-z0-9+.-]*://[^/]*'), '') AS origin,
    regexp_extract(a.url, '^https?://(\[.*?\]|[^/:]+)', 1) AS host,
    CASE
        WHEN regexp_matches(a.url, '^(file:|[a-z]:[/\\])') THEN 'development'  -- the second is a Windows path
        WHEN a.scope <> 'external_origin' OR list_contains(admitted_origins, origin) THEN NULL
        WHEN regexp_full_match(host, $DEVELOPMENT_HOST) THEN 'development'
        WHEN regexp_full_match(host, $PREVIEW_SERVICE) THEN 'preview'
        WHEN nullif(regexp_extract(host, $PREVIEW_OF_DOMAIN, 1), '') IN (domain, regexp_replace(domain, '^[^.]*\.', '')) THEN 'preview'
    END AS host_kind,
    coalesce(host_kind = 'preview' AND regexp_full_match(host, $PREVIEW_SERVICE), false) AS preview_service,
    a.scope = 'external_origin' AND NOT coalesce(list_contains(admitted_origins, origin), false)
        AND regexp_replace(host, '^www\.', '') = domain AS other_port,
    a.scope = 'external_origin' AND host_kind IS NULL
        AND regexp_matches(host, '\.[a-z][a-z0-9-]+$')
        AND NOT regexp_matches(host, '\.(localhost|local|internal|test|lan)$')
        AND NOT ends_with('.' || host, '.' || domain)
        AND NOT ends_with(domain, '.' || regexp_replace(host, '^www\.', '')) AS other_domain
FROM work.answers a
LEFT JOIN work.spellings s USING (id)
LEFT JOIN used USING (id)
LEFT JOIN on_error_page USING (id)
LEFT JOIN (SELECT DISTINCT url FROM directives WHERE noindex) closed ON closed.url = a.url
LEFT JOIN work.segments ON segments.id = elected_id
LEFT JOIN facts.sitemaps sitemap ON sitemap.url_id = a.id
LEFT JOIN redirects r ON r.url = a.url
JOIN work.answers final ON final.url = coalesce(r.final_url, a.url), own
