-- Each place with the source line that was traced for it.
CREATE OR REPLACE TABLE verdict.places AS
WITH spots AS (
    SELECT
        source AS url, file, line, written,
        list(struct_pack(edit_file, edit_line, edit_column, is_changed) ORDER BY edit_file, edit_line, edit_column) AS edits
    FROM edits GROUP BY ALL
), traced AS (
    -- In a minified page several references are at one spot, and take its source lines in turn.
    SELECT
        id, is_observed, rank,
        edits[1 + (row_number() OVER (PARTITION BY id, p.url, p.file, p.line, p.written ORDER BY is_observed, rank) - 1) % len(edits)] AS edit
    FROM verdict.ranked_places p
    JOIN spots s ON s.url = p.url AND (s.file, s.line::BIGINT, s.written) IS NOT DISTINCT FROM (p.file, p.line, p.written)
)
SELECT p.*, edit.edit_file, edit.edit_line, edit.edit_column, coalesce(edit.is_changed, false) AS is_changed
FROM verdict.ranked_places p LEFT JOIN traced USING (id, is_observed, rank);

DROP TABLE verdict.ranked_places
