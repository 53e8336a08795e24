-- Each place with the source line that was traced for it. In a minified page several references are at one spot. Those with
-- the same link text take its source lines in turn.
CREATE OR REPLACE TABLE verdict.places AS
WITH offered AS (
    SELECT *, row_number() OVER (alike ORDER BY edit_file, edit_line, edit_column) - 1 AS turn, count(*) OVER alike AS turns
    FROM (
        SELECT to_json([source, file, line::VARCHAR, written])::VARCHAR AS spot, unnest(['', 'link "' || link_text || '"']) AS label, edit_file, edit_line, edit_column, is_changed
        FROM facts.edits
    )
    WHERE label IS NOT NULL
    WINDOW alike AS (PARTITION BY spot, label)
), labelled AS (
    SELECT id, is_observed, rank, p.spot, coalesce(o.label, '') AS label
    FROM (SELECT *, to_json([url, file, line::VARCHAR, written])::VARCHAR AS spot FROM verdict.ranked_places WHERE url IN (SELECT source FROM facts.edits)) p
    LEFT JOIN offered o ON o.spot = p.spot AND o.label = p.note AND turn = 0
), asking AS (
    SELECT l.*, (row_number() OVER (PARTITION BY id, spot, label ORDER BY is_observed, rank) - 1) % turns AS turn
    FROM labelled l JOIN (SELECT spot, label, turns FROM offered WHERE turn = 0) USING (spot, label)
)
SELECT
    p.*,
    -- A Markdown file is its own source, traced or not.
    coalesce(edit_file, if(url ^@ 'repo:' AND line IS NOT NULL, file, NULL)) AS edit_file,
    coalesce(edit_line, if(url ^@ 'repo:', line::INTEGER, NULL)) AS edit_line,
    edit_column, coalesce(is_changed, false) AS is_changed
FROM verdict.ranked_places p LEFT JOIN (FROM asking JOIN offered USING (spot, label, turn)) USING (id, is_observed, rank);

DROP TABLE verdict.ranked_places;

-- The URLs that have a finding or one of its places. A site-wide finding only stands at the entry page, and a closed site loses every page.
CREATE OR REPLACE VIEW verdict.concerned AS
SELECT id, url FROM verdict.places
UNION ALL
SELECT id, split_part(url, '#', 1) FROM verdict.judged JOIN verdict.rules USING (rule_id) WHERE NOT site_wide
UNION ALL
SELECT id, pages.url FROM verdict.judged, pages WHERE rule_id = 'CC-ROBOTS-SITEWIDE-001'
