-- A place of a finding, with the source line that produced it.
CREATE VIEW edits AS
SELECT
    source,  -- The URL of the place.
    file,  -- Its file in the build.
    line,  -- Its line there.
    written,  -- The address as it is written there.
    edit_file,  -- The file to edit, from the top of the repository.
    edit_line,  -- The line to edit, or NULL where only the file is sure.
    edit_column,  -- Where the address starts on that line, in characters from 1, if that is known.
    is_changed  -- The change since --since wrote that line.
FROM facts.edits
WHERE edit_file IS NOT NULL
