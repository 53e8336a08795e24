-- Each place with the source line that was traced for it.
CREATE OR REPLACE TABLE verdict.places AS
WITH spots AS (
    SELECT
        source AS url, file, line, written,
        list(struct_pack(link_text, edit_file, edit_line, edit_column, is_changed) ORDER BY edit_file, edit_line, edit_column) AS edits
    FROM facts.edits GROUP BY ALL
), traced AS (
    -- In a minified page several references are at one spot. Those with the same text take its source lines in turn.
    SELECT
        id, is_observed, rank,
        list_filter(edits, lambda e: coalesce(note NOT LIKE 'link "%' OR note = 'link "' || e.link_text || '"', true)) AS own,
        own[1 + (row_number() OVER (PARTITION BY id, p.url, p.file, p.line, p.written, note ORDER BY is_observed, rank) - 1) % greatest(len(own), 1)] AS edit
    FROM verdict.ranked_places p
    JOIN spots s ON s.url = p.url AND (s.file, s.line::BIGINT, s.written) IS NOT DISTINCT FROM (p.file, p.line, p.written)
)
SELECT p.*, edit.edit_file, edit.edit_line, edit.edit_column, coalesce(edit.is_changed, false) AS is_changed
FROM verdict.ranked_places p LEFT JOIN traced USING (id, is_observed, rank);

DROP TABLE verdict.ranked_places
