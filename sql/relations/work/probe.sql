-- What the made-up URL returned, as its scripts leave it if the browser opened it.
CREATE TABLE work.probe AS
FROM facts.probe ORDER BY is_rendered DESC NULLS LAST LIMIT 1
