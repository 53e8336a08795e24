-- The URLs that are answered as a made-up one is. Behind a shell, any of them may be a route of the app.
CREATE TABLE work.catch_alls AS
WITH probe AS (
    SELECT p.*, d.content_hash, d.word_count, landing.content_hash AS landing_hash, mode, entry.stem AS entry_stem
    FROM facts.scan
    JOIN work.addresses entry ON entry.id = entry_id
    LEFT JOIN work.probe p ON true
    LEFT JOIN facts.documents d ON d.id = p.document_id
    LEFT JOIN facts.documents landing ON landing.id = landing_id
), entry_stems AS (
    SELECT stem FROM work.addresses WHERE url IN (SELECT unnest([url, location]) FROM work.addresses, facts.scan WHERE id = entry_id)
)
SELECT
    a.id,
    'probe_page' IN (SELECT need FROM facts.unrecorded) OR a.unrequested IS NOT NULL
        OR (coalesce(probe.document_id IN (FROM work.shells), false) AND a.id NOT IN (SELECT url_id FROM facts.renderings)) AS may_be_route
FROM work.addresses a, probe
WHERE a.catch_all OR (
    mode = 'live' AND a.is_success AND a.file IS NULL AND a.content_hash = probe.content_hash AND probe.word_count > 0
    AND a.stem NOT IN (FROM entry_stems) AND a.document_id NOT IN (FROM work.shells)
)
UNION ALL
SELECT a.id, coalesce(target.document_id IN (FROM work.shells), false)
FROM work.addresses a
JOIN probe ON (split_part(a.location, '?', 1), a.status, a.file, a.line)
    IS NOT DISTINCT FROM (split_part(probe.location, '?', 1), probe.status, probe.file, probe.line)
JOIN work.addresses target ON target.url = a.location
WHERE (a.location = probe.location OR target.content_hash = landing_hash)
  AND a.stem NOT IN (target.stem, entry_stem) AND coalesce(target.status, 200) < 400
  -- A login page may stand before pages that exist.
  AND target.has_password IS NOT TRUE AND NOT target.has_login_path
  AND NOT regexp_matches(a.location, '(?i)[?&](next|return|redirect|callback|continue|destination)[\w-]*=')
