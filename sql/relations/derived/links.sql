-- Every reference that counts for the site.
CREATE VIEW derived.links AS
SELECT *, CASE WHEN usage = 'link' THEN 'link' WHEN usage IN ('item', 'next', 'og_url', 'breadcrumb', 'data') THEN 'mention' ELSE 'asset' END AS kind
FROM (
    SELECT source_id, l.* EXCLUDE (document_id) REPLACE (coalesce(target_id, source_id) AS target_id)
    FROM derived.document_links l JOIN derived.sources USING (document_id)
    UNION ALL
    SELECT * FROM derived.other_links
)
