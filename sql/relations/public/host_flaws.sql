-- A line of the host's configuration that cannot work.
CREATE VIEW host_flaws AS
SELECT
    source,  -- The rule's source, as written.
    detail,  -- What is wrong with it.
    file,  -- The configuration file.
    line,  -- The line in that file.
    url  -- The one URL that it rewrites to a missing file, if that is the flaw.
FROM facts.host_flaws
