-- Which URLs are one page, which of them is its URL, and whose links are the site's links.
CREATE TABLE work.spellings AS
WITH members AS (
    SELECT
        *,
        list_contains(list(DISTINCT canonical) OVER page, url) AS is_canonical,
        -- A block on the only spellings in use is a block on the page.
        blocked AND url = address AND NOT bool_or(referred AND NOT blocked) OVER page AS is_hidden
    FROM work.answers
    WHERE body_hash IS NOT NULL AND outcome IN ('page', 'error_page', 'redirect')
    WINDOW page AS (PARTITION BY stem, body_hash, outcome)
)
SELECT id, url, outcome, first(url) OVER election AS elected, first(id) OVER election AS elected_id
FROM members
WINDOW election AS (
    PARTITION BY stem, body_hash, outcome
    ORDER BY
        coalesce(is_canonical, false) DESC, listed DESC, is_hidden DESC, url <> address,
        url IS DISTINCT FROM if(regexp_matches(file, '(^|/)index\.html?$') IS FALSE, stem, stem || '/'),
        len(url), url
);

CREATE TABLE derived.sources AS
SELECT document_id, id AS source_id
FROM work.spellings s JOIN work.answers USING (id)
WHERE id = elected_id AND s.outcome = 'page';

CREATE TABLE derived.other_links AS
WITH error_pages AS (
    SELECT document_id, id AS source_id
    FROM work.spellings s JOIN work.answers USING (id)
    WHERE id = elected_id AND s.outcome = 'error_page'
), other_folders AS (
    -- Served in another folder, as `/d` is beside `/d/`, a page's relative links lead elsewhere.
    SELECT min(other.document_id) AS document_id, elected_id AS source_id, any_value(page.document_id) AS usual_id
    FROM work.spellings s
    JOIN work.answers other USING (id)
    JOIN work.answers page ON page.id = elected_id
    WHERE s.outcome = 'page' AND other.folder <> page.folder AND other.referred
    GROUP BY elected_id, other.folder
)
SELECT source_id, l.* EXCLUDE (document_id)
FROM facts.links l JOIN error_pages USING (document_id)
WHERE target_id IN (SELECT id FROM work.answers WHERE NOT has_error_name)
UNION ALL
SELECT source_id, l.* EXCLUDE (document_id)
FROM facts.links l JOIN other_folders o USING (document_id)
JOIN facts.links usual ON usual.document_id = usual_id AND usual.position = l.position
WHERE l.target_id <> usual.target_id;

CREATE VIEW derived.links AS
SELECT source_id, l.* EXCLUDE (document_id) REPLACE (coalesce(target_id, source_id) AS target_id)
FROM facts.links l JOIN derived.sources USING (document_id)
UNION ALL
SELECT * FROM derived.other_links;

CREATE TABLE work.targets AS
SELECT target_id, kind, fragment, count(*) AS count, count(DISTINCT source_id) AS page_count
FROM derived.links
GROUP BY ALL;

CREATE TABLE declarations AS
SELECT elected AS url, kind, target, code, artifact, source, file, line, position, in_head
FROM work.declared d JOIN work.spellings s USING (url)
WHERE outcome = 'page' AND kind <> 'refresh' AND (d.url = elected OR artifact = 'sitemap');
