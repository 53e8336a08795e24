-- facts.directives, with the lines that rendered documents borrow.
CREATE VIEW derived.document_directives AS
SELECT t.* REPLACE (coalesce(line, html_line) AS line)
FROM facts.directives t LEFT JOIN (FROM derived.html_lines WHERE fact = 'directive') USING (document_id, position)
