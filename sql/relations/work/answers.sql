-- What each URL is, taken alone.
CREATE TABLE work.answers AS
WITH named AS (
    SELECT
        a.*,
        referred.id IS NOT NULL AS referred,
        coalesce(link_count, 0) AS link_count,
        CASE WHEN status = 200 AND file IS NOT NULL THEN file
             WHEN starts_with(address, site) THEN address[len(site) + 1:] END AS name,
        regexp_extract(name, '^(?:(?:([a-z]{2})|ast|ckb|fil|haw|kab|yue)(?:[-_][A-Za-z0-9]{2,4})*/)?(404(\.html?|/|/index\.html?)?|500(\.html?)?)$',
                       ['language', 'page']) AS error_name
    FROM work.addresses a LEFT JOIN work.referred USING (id), facts.scan
), judged AS (
    SELECT
        a.* EXCLUDE (name, error_name),
        coalesce(error_name.page <> '' AND (error_name.language = '' OR language.code IS NOT NULL), false) AS has_error_name,
        CASE
            WHEN scope = 'invalid_url' THEN 'invalid'
            WHEN scope IN ('outside_path_prefix', 'excluded', 'cdn_cgi') THEN 'skipped'
            WHEN scope <> 'site' THEN 'outside'
            WHEN failure IS NOT NULL THEN 'unverified'
            WHEN status IS NULL THEN 'unrequested'
            WHEN a.url IN (SELECT url FROM work.hops) THEN 'redirect'
            WHEN may_be_route IS NOT NULL AND NOT has_error_name THEN 'catch_all'
            WHEN status <> 200 OR (streams_404 AND NOT has_error_name) THEN 'dead'
            WHEN format IS DISTINCT FROM 'html' AND NOT catch_all THEN 'file'
            -- A partial that nothing refers to, or a proof of ownership.
            WHEN has_skeleton IS FALSE AND NOT bool_or(referred) OVER (PARTITION BY stem) THEN 'file'
            WHEN regexp_full_match(name, '(google[0-9a-f]{16}|yandex_[0-9a-f]{16}|baidu_verify_[\w-]+|naver[0-9a-f]{32,}'
                || '|pinterest-[0-9a-f]{5,}|zohoverify/verifyforzoho)(\.html)?') THEN 'file'
            WHEN has_error_name THEN 'error_page'
            ELSE 'page'
        END AS outcome,
        may_be_route,
        coalesce(document_id IN (FROM work.shells), false) AS shell,
        a.url IN (SELECT url FROM directives WHERE noindex) AS noindex,
        c.target AS canonical,
        coalesce(c.target <> a.url, false) AS canonicalized,
        a.id IN (SELECT url_id FROM facts.sitemap_entries WHERE url_id IS NOT NULL) AS listed
    FROM named a
    LEFT JOIN work.catch_alls USING (id)
    LEFT JOIN work.canonicals c USING (url)
    LEFT JOIN iso_codes language ON language.kind = 'language' AND language.code = error_name.language
)
SELECT *, outcome = 'dead' OR (outcome = 'catch_all' AND NOT may_be_route) AS missing FROM judged
