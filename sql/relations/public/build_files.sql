-- A file of the build directory that is not HTML.
CREATE VIEW build_files AS
SELECT
    file  -- Its path in the build.
FROM facts.files
