-- facts.links, with the lines that rendered documents borrow.
CREATE VIEW derived.document_links AS
SELECT t.* REPLACE (coalesce(line, html_line) AS line)
FROM facts.links t LEFT JOIN (FROM derived.html_lines WHERE fact = 'link') USING (document_id, position)
