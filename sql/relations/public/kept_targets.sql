-- A linked document or a working redirect, which the next release must keep.
CREATE VIEW kept_targets AS
SELECT
    u.url,  -- Its URL.
    CASE u.outcome WHEN 'file' THEN 'document' ELSE 'redirect' END AS kind,  -- document or redirect.
    u.file  -- The document's file.
FROM derived.urls u JOIN derived.urls final ON final.url = u.final_url
WHERE (u.outcome = 'file' AND u.linked AND NOT u.embedded)
   OR (u.outcome = 'redirect' AND final.stem <> u.stem AND NOT u.embedded AND (u.linked OR NOT contains(u.url, '?'))
       AND final.outcome IN ('page', 'file', 'outside'))
