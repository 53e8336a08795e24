-- An address of a finding that the change since --since renamed or deleted: a page, a file or a heading.
CREATE VIEW moves AS
SELECT
    url,  -- The old address, with a fragment if it is a heading's.
    new_url,  -- The new one, or NULL if there is none.
    old_file,  -- The source file that it had.
    file,  -- That file's name now. A deleted file keeps its name.
    line,  -- The line of the heading or of the front matter that changed, otherwise 1.
    folder,  -- The topmost folder of old_file that is gone too.
    is_relative  -- The file that moved is the one that holds the link, which is relative.
FROM facts.moves
