-- Each URL and fragment that names no anchor of its page, and what that means.
CREATE TABLE derived.absent_anchors AS
WITH documents AS (
    SELECT target.id AS target_id, final.document_id, final.shell, final.runs_script, final.format
    FROM work.answers target
    LEFT JOIN work.chains c ON c.url = target.url
    JOIN work.answers final ON final.url = coalesce(c.final_url, target.url)
    WHERE (final.outcome IN ('page', 'error_page') OR final.format = 'markdown') AND coalesce(keeps_fragment, true)
    UNION ALL
    SELECT url_id, id, id IN (FROM work.sparse), runs_script, format FROM facts.external JOIN facts.documents ON id = document_id
), doubtful AS (
    SELECT
        f.*, d.* EXCLUDE (target_id),
        split_part(fragment, ':~:', 1) AS name,
        coalesce(try(url_decode(replace(name, '+', '%2B'))), name) AS unescaped,
        if(format = 'markdown', regexp_replace(lower(unescaped), '^user-content-', ''), unescaped) AS decoded,
        regexp_extract(name, '^(L?)(\d+)-L?(\d+)$', ['prefix', 'first', 'last']) AS lines
    FROM work.fragments f
    JOIN documents d USING (target_id)
    ANTI JOIN (SELECT document_id, name AS fragment FROM facts.anchors) USING (document_id, fragment)
    WHERE name <> '' AND lower(decoded) <> 'top'
      AND NOT (format = 'markdown' AND regexp_full_match(decoded, $GITHUB_ANCHOR))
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
    FROM doubtful ANTI JOIN found USING (target_id, fragment)
), anchor_marks AS (
    SELECT document_id, bool_or(contains(name, '=')) AS has_equals, bool_or(contains(name, '/')) AS has_slash
    FROM facts.anchors SEMI JOIN not_found USING (document_id)
    GROUP BY document_id
), respellings AS (
    SELECT target_id, fragment, min(a.name) AS respelt
    FROM not_found f JOIN (FROM facts.anchors SEMI JOIN not_found USING (document_id)) a
        ON a.document_id = f.document_id AND derived.bare_name(a.name) = nullif(derived.bare_name(decoded), '')
    WHERE derived.have_same_numbers(a.name, decoded)
      -- A generator punctuates anchors in its own way, so the link may be right for the site.
      AND target_id NOT IN (SELECT id FROM facts.urls, facts.generators WHERE starts_with(url, folder))
    GROUP BY ALL HAVING min(a.name) = max(a.name)
)
SELECT
    target_id, fragment, respelt,
    CASE
        WHEN format = 'markdown' THEN 'missing'
        WHEN name[1] IN ('/', '!') THEN 'script_route'
        WHEN shell THEN 'needs_javascript'
        -- The state of an application, unless the page's own anchors look like that.
        WHEN runs_script AND ((contains(decoded, '=') AND has_equals IS NOT TRUE) OR (contains(decoded, '/') AND has_slash IS NOT TRUE))
            THEN 'script_route'
        WHEN format = 'external' THEN 'missing_elsewhere'
        ELSE 'missing'
    END AS meaning
FROM not_found LEFT JOIN anchor_marks USING (document_id) LEFT JOIN respellings USING (target_id, fragment)
