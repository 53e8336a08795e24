-- An HTML file of --local-root that the server does not serve.
CREATE TABLE unserved AS
SELECT
    a.url,  -- The file's URL.
    f.file  -- The file.
FROM facts.unserved f JOIN work.answers a ON a.id = url_id
WHERE NOT has_error_name AND a.stem NOT IN (SELECT stem FROM derived.urls WHERE NOT missing AND outcome <> 'catch_all')
