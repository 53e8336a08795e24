-- Each linked URL and fragment, and whether its anchor is missing.
CREATE TABLE derived.link_targets AS
WITH wanted AS (
    SELECT
        t.*,
        split_part(fragment, ':~:', 1) AS name,
        coalesce(try(url_decode(replace(name, '+', '%2B'))), name) AS decoded,
        -- `#top`, `#/route` and `#!route` need no anchor.
        if(name <> '' AND lower(decoded) <> 'top' AND name[1] NOT IN ('/', '!')
           AND final.outcome IN ('page', 'error_page') AND coalesce(keeps_fragment, true),
           final.document_id, NULL) AS document_id
    FROM work.targets t
    JOIN work.answers target ON target.id = target_id
    LEFT JOIN work.chains c ON c.url = target.url
    JOIN work.answers final ON final.url = coalesce(c.final_url, target.url)
    WHERE kind = 'link'
)
SELECT
    target_id, fragment, count, page_count,
    w.document_id IS NOT NULL AND written.name IS NULL AND plain.name IS NULL AS anchor_missing
FROM wanted w
LEFT JOIN facts.anchors written ON written.document_id = w.document_id AND written.name = w.name
LEFT JOIN facts.anchors plain ON plain.document_id = w.document_id AND plain.name = decoded
