-- A response header. Cookies and credentials are left out.
CREATE VIEW headers AS
SELECT
    url,  -- The URL that returned it.
    name,  -- The name, in lower case.
    value,  -- The value of one header line.
    h.file,  -- The host's configuration file that sets it.
    line  -- The line in that file.
FROM facts.headers h JOIN derived.urls ON id = url_id
