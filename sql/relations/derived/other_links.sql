-- The references of documents that stand for no page, but that a visitor is still served, and those of Markdown files.
CREATE TABLE derived.other_links AS
WITH error_pages AS (
    SELECT document_id, id AS source_id
    FROM work.spellings s JOIN work.answers USING (id)
    WHERE id = elected_id AND s.outcome = 'error_page'
), variants AS (
    -- Served in another folder, as `/d` is beside `/d/`, a page's relative links lead elsewhere.
    SELECT min(other.document_id) AS document_id, elected_id AS source_id, any_value(page.document_id) AS usual_id
    FROM work.spellings s
    JOIN work.answers other USING (id)
    JOIN work.answers page ON page.id = elected_id
    WHERE s.outcome = 'page' AND other.referred AND (other.folder <> page.folder OR other.body_hash <> page.body_hash)
    GROUP BY elected_id, other.folder, other.body_hash
), listings AS (
    -- Style sheets, feeds, manifests and llms.txt, each once for all its query strings; and sitemaps.
    SELECT arg_min(document_id, url) AS document_id, arg_min(id, url) AS source_id
    FROM work.answers
    WHERE format NOT IN ('html', 'markdown') AND outcome = 'file'
    GROUP BY address, body_hash
    UNION ALL
    SELECT document_id, url_id FROM facts.sitemaps WHERE document_id IS NOT NULL
), usual AS (
    SELECT document_id AS usual_id, target_id, fragment FROM facts.links WHERE document_id IN (SELECT usual_id FROM variants)
)
SELECT source_id, l.* EXCLUDE (document_id)
FROM derived.document_links l JOIN error_pages USING (document_id)
WHERE target_id IN (SELECT id FROM work.answers WHERE NOT has_error_name)
UNION ALL
SELECT source_id, l.* EXCLUDE (document_id) FROM facts.links l JOIN listings USING (document_id) WHERE target_id IS NOT NULL
UNION ALL
SELECT url_id, l.* EXCLUDE (document_id) REPLACE (coalesce(target_id, url_id) AS target_id)
FROM facts.markdown_files JOIN facts.responses USING (url_id) JOIN facts.links l USING (document_id)
UNION ALL
SELECT DISTINCT source_id, l.* EXCLUDE (document_id)
FROM derived.document_links l JOIN variants v USING (document_id)
ANTI JOIN usual u ON u.usual_id = v.usual_id AND u.target_id = l.target_id AND u.fragment IS NOT DISTINCT FROM l.fragment
WHERE l.target_id IS NOT NULL
