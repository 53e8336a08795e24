-- A file outside the build that a place can name: a list, a host's configuration or --robots-txt.
CREATE VIEW inputs AS
SELECT
    file,  -- Its name, as places give it.
    path  -- Its path from the top of the repository, or NULL if it lies elsewhere.
FROM facts.inputs
