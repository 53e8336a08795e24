-- Each canonical, alternate and refresh, for every URL that serves it.
CREATE TABLE work.declared AS
WITH held AS (
    SELECT url, d.* REPLACE (a.file AS file, coalesce(d.line, html_line) AS line)
    FROM facts.declarations d JOIN work.addresses a USING (document_id)
    LEFT JOIN (FROM derived.html_lines WHERE fact = 'declaration') USING (document_id, position)
    UNION ALL
    SELECT url, d.* FROM facts.declarations d JOIN work.addresses a ON a.id = d.url_id
)
SELECT
    w.url, kind, coalesce(target.url, w.url) AS target, written, code, delay, artifact,
    coalesce(sitemap.url, w.url) AS source, file, line, position, in_head, coalesce(is_streamed, false) AS is_streamed
FROM held w
LEFT JOIN facts.urls target ON target.id = w.target_id
LEFT JOIN facts.urls sitemap ON sitemap.id = w.sitemap_id
