-- Each URL with its response and its document.
CREATE TABLE work.addresses AS
WITH states AS (
    SELECT url_id AS id, arg_max_null(unrequested, position) AS unrequested, bool_or(guessed) AS guessed FROM facts.url_states GROUP BY url_id
)
SELECT
    u.id, u.url, if(u.scope = 'repository', 'site', u.scope) AS scope, u.scope = 'repository' AS in_repository, unrequested, coalesce(guessed, false) AS guessed, u.robots_file, u.robots_line, u.robots_rule,
    if(u.counterpart IN (SELECT url FROM facts.urls), u.counterpart, NULL) AS counterpart,
    u.robots_rule IS NOT NULL AS blocked,
    split_part(u.url, '?', 1) AS address,
    -- What the URL variants of one page share.
    if(in_repository, rtrim(address, '/'), regexp_replace(address, $STEM_SUFFIX, '')) AS stem,
    regexp_matches(regexp_replace(address, $ORIGIN, ''), $LOGIN_PATH) AS has_login_path,
    r.status, r.status BETWEEN 200 AND 299 AS is_success, r.rewrite_file, r.rewrite_line,
    r.content_type, r.size, r.seconds, r.document_id, r.file, r.line, r.failure, r.error, r.location_fragment,
    location.url AS location,
    coalesce(r.catch_all, false) AS catch_all,
    d.body_hash, d.title, d.content_hash, d.has_skeleton, d.format, d.flaw, d.flaw_line, d.has_base, d.runs_script,
    d.is_blank, d.has_password, d.streams_404, html.late_line, d.folder
FROM facts.urls u
LEFT JOIN states USING (id)
LEFT JOIN work.responses r ON r.url_id = u.id
LEFT JOIN facts.urls location ON location.id = r.location_id
LEFT JOIN facts.documents d ON d.id = r.document_id
LEFT JOIN facts.documents html ON html.id = r.html_document_id
