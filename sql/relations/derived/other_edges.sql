-- The references that are not links or assets.
CREATE TABLE derived.other_edges AS
SELECT url AS source, target, written, kind, code AS text, if(artifact = 'html', 'head', artifact) AS region, file, line
FROM declarations
WHERE in_head
UNION ALL
SELECT url, target, NULL, 'redirect', NULL, via, file, line FROM redirects
