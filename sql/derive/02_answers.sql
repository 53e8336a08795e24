-- What each URL answers, taken alone. The catalog `work` is dropped when the last file has run.
-- Views and macros are stored, so they avoid if(), which DuckDB 1.4 cannot read back.
CREATE SCHEMA derived;

CREATE TABLE work.addresses AS
SELECT
    u.id, u.url, u.scope, u.unrequested, u.guessed, u.robots_file, u.robots_line, u.robots_rule,
    counterpart.url AS counterpart,
    u.robots_rule IS NOT NULL AS blocked,
    split_part(u.url, '?', 1) AS address,
    -- What the spellings of one page share.
    regexp_replace(address, '(/index(\.html?)?|\.html?|/)$', '') AS stem,
    r.status, r.content_type, r.document_id, r.file, r.line, r.failure, r.error, r.location_fragment,
    location.url AS location,
    coalesce(r.catch_all, false) AS catch_all,
    d.body_hash, d.has_skeleton, d.folder
FROM facts.urls u
LEFT JOIN facts.urls counterpart ON counterpart.id = u.counterpart_id
LEFT JOIN facts.responses r ON r.url_id = u.id
LEFT JOIN facts.urls location ON location.id = r.location_id
LEFT JOIN facts.documents d ON d.id = r.document_id;

CREATE TABLE directives AS
WITH written AS (
    SELECT url, d.* REPLACE (a.file AS file) FROM facts.directives d JOIN work.addresses a USING (document_id)
    UNION ALL
    SELECT url, d.* FROM facts.directives d JOIN work.addresses a ON a.id = d.url_id
)
SELECT
    url, artifact, agent, directive, value, file, line,
    directive IN ('noindex', 'none') OR coalesce(until < epoch(scanned_at), false) AS noindex
FROM written, facts.scan
WHERE agent IN ('*', robots_agent)
  AND NOT (ignore_preview_noindex AND artifact = 'header' AND directive IN ('noindex', 'nofollow', 'none'))
UNION ALL
SELECT url, 'robots.txt', robots_agent, 'disallow', robots_rule[len('Disallow: ') + 1:], robots_file, robots_line, false
FROM work.addresses, facts.scan
WHERE blocked;

CREATE TABLE work.declared AS
WITH written AS (
    SELECT url, d.* REPLACE (a.file AS file) FROM facts.declarations d JOIN work.addresses a USING (document_id)
    UNION ALL
    SELECT url, d.* FROM facts.declarations d JOIN work.addresses a ON a.id = d.url_id
)
SELECT
    w.url, kind, coalesce(target.url, w.url) AS target, code, delay, artifact,
    coalesce(sitemap.url, w.url) AS source, file, line, position, in_head
FROM written w
LEFT JOIN facts.urls target ON target.id = w.target_id
LEFT JOIN facts.urls sitemap ON sitemap.id = w.sitemap_id;

CREATE TABLE work.canonicals AS
SELECT url, target, artifact, file, line
FROM work.declared
WHERE kind = 'canonical' AND in_head
QUALIFY row_number() OVER (PARTITION BY url ORDER BY artifact = 'header', position) = 1;

CREATE TABLE work.hops AS
SELECT url, location AS target, 'http' AS via, status IN (301, 308) AS permanent, location_fragment, file, line
FROM work.addresses
WHERE location IS NOT NULL
UNION ALL
SELECT d.url, d.target, 'refresh', delay = 0, NULL, d.file, d.line
FROM work.declared d
JOIN work.addresses stub ON stub.url = d.url
JOIN work.addresses target ON target.url = d.target
WHERE kind = 'refresh' AND delay <= 5 AND stub.status = 200 AND NOT stub.catch_all
  AND target.scope <> 'invalid_url'
  AND (target.stem, target.body_hash) IS DISTINCT FROM (stub.stem, stub.body_hash)
QUALIFY row_number() OVER (PARTITION BY d.url ORDER BY artifact = 'html', position) = 1;

CREATE TABLE work.answers AS
WITH referred AS (
    SELECT target_id AS id FROM facts.links
    UNION SELECT target_id FROM facts.declarations
    UNION SELECT location_id FROM facts.responses
    UNION SELECT url_id FROM facts.sitemap_entries
    UNION SELECT entry_id FROM facts.scan
), named AS (
    SELECT
        a.*,
        referred.id IS NOT NULL AS referred,
        CASE WHEN status = 200 AND file IS NOT NULL THEN file
             WHEN starts_with(address, site) THEN address[len(site) + 1:] END AS name,
        regexp_extract(name, '^(?:(?:([a-z]{2})|ast|ckb|fil|haw|kab|yue)(?:[-_][A-Za-z0-9]{2,4})*/)?(404(\.html?|/|/index\.html?)?|500(\.html?)?)$',
                       ['language', 'page']) AS error_name
    FROM work.addresses a LEFT JOIN referred USING (id), facts.scan
)
SELECT
    a.* EXCLUDE (name, error_name),
    coalesce(error_name.page <> '' AND (error_name.language = '' OR language.code IS NOT NULL), false) AS has_error_name,
    CASE
        WHEN scope = 'invalid_url' THEN 'invalid'
        WHEN scope IN ('outside_path_prefix', 'cdn_cgi') THEN 'skipped'
        WHEN scope <> 'site' THEN 'outside'
        WHEN failure IS NOT NULL THEN 'unverified'
        WHEN status IS NULL THEN 'unrequested'
        WHEN a.url IN (SELECT url FROM work.hops) THEN 'redirect'
        WHEN status <> 200 THEN 'dead'
        WHEN catch_all THEN 'catch_all'
        WHEN document_id IS NULL THEN 'file'
        -- A partial that nothing refers to, or a proof of ownership.
        WHEN NOT has_skeleton AND NOT bool_or(referred) OVER (PARTITION BY stem) THEN 'file'
        WHEN regexp_full_match(name, '(google[0-9a-f]{16}|yandex_[0-9a-f]{16}|baidu_verify_[\w-]+|naver[0-9a-f]{32,}'
            || '|pinterest-[0-9a-f]{5,}|zohoverify/verifyforzoho)(\.html)?') THEN 'file'
        WHEN has_error_name THEN 'error_page'
        ELSE 'page'
    END AS outcome,
    a.url IN (SELECT url FROM directives WHERE noindex) AS noindex,
    c.target AS canonical,
    coalesce(c.target <> a.url, false) AS canonicalized,
    a.id IN (SELECT url_id FROM facts.sitemap_entries WHERE url_id IS NOT NULL) AS listed
FROM named a
LEFT JOIN work.canonicals c USING (url)
LEFT JOIN iso_codes language ON language.kind = 'language' AND language.code = error_name.language;
