-- Each linked URL and fragment, and what became of the search for its anchor.
CREATE TABLE derived.link_targets AS
WITH documents AS (
    SELECT
        target.id AS target_id, final.shell,
        if(final.outcome IN ('page', 'error_page') AND coalesce(keeps_fragment, true), final.document_id, NULL) AS document_id,
        final.outcome = 'catch_all' AND NOT final.missing AS is_route
    FROM work.answers target
    LEFT JOIN work.chains c ON c.url = target.url
    JOIN work.answers final ON final.url = coalesce(c.final_url, target.url)
), as_written AS (
    SELECT t.*, d.* EXCLUDE (target_id), a.name IS NOT NULL AS is_found
    FROM work.targets t
    JOIN documents d USING (target_id)
    LEFT JOIN facts.anchors a ON a.document_id = d.document_id AND a.name = fragment
    WHERE kind = 'link'
), doubtful AS (
    SELECT
        target_id, fragment, document_id, shell,
        split_part(fragment, ':~:', 1) AS name,
        coalesce(try(url_decode(replace(name, '+', '%2B'))), name) AS decoded,
        regexp_extract(name, '^(L?)(\d+)-L?(\d+)$', ['prefix', 'first', 'last']) AS lines
    FROM as_written
    WHERE NOT is_found AND document_id IS NOT NULL AND name <> '' AND lower(decoded) <> 'top'
), looked_for AS (
    SELECT
        target_id, fragment, document_id,
        unnest([name, decoded, nullif(lines.prefix || lines.first, ''), nullif(lines.prefix || lines.last, '')]) AS name,
        unnest(['name', 'name', 'first', 'last']) AS part
    FROM doubtful
), found AS (
    SELECT target_id, fragment
    FROM looked_for JOIN facts.anchors USING (document_id, name)
    GROUP BY target_id, fragment
    HAVING bool_or(part = 'name') OR (bool_or(part = 'first') AND bool_or(part = 'last'))
), not_found AS (
    SELECT
        target_id, fragment,
        CASE WHEN name[1] IN ('/', '!') THEN 'script_route' WHEN shell THEN 'needs_javascript' ELSE 'missing' END AS anchor
    FROM doubtful ANTI JOIN found USING (target_id, fragment)
)
SELECT
    target_id, fragment, count, page_count,
    anchor IS NOT DISTINCT FROM 'missing' AS anchor_missing,
    if(is_route, 'needs_javascript', nullif(anchor, 'missing')) AS left_to_script
FROM as_written LEFT JOIN not_found USING (target_id, fragment)
