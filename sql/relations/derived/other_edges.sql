-- The references that are not links or assets.
CREATE TABLE derived.other_edges AS
SELECT url AS source, target, written, kind, code AS text, if(artifact = 'html', 'head', artifact) AS region, file, line,
    NULL AS fragment
FROM declarations
WHERE in_head
UNION ALL
SELECT url, target, written_target, 'redirect', NULL, via, file, line, target_fragment FROM redirects
