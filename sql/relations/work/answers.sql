-- What each URL is, taken alone.
CREATE TABLE work.answers AS
WITH names AS (
    -- Of the URL itself, below the top of its build, and of the file that answers it.
    SELECT id, unnest([false, true]) AS is_file, unnest([
        address[len(list_max(list_filter([site] || coalesce(mounts, []), lambda top: starts_with(address, top)))) + 1:],
        if(is_success, file, NULL)
    ]) AS name
    FROM work.addresses, facts.scan
    WHERE NOT in_repository AND (contains(concat(url, file), '404') OR contains(concat(url, file), '500'))
), error_names AS (
    SELECT id, bool_or(NOT is_file) AS is_own
    FROM (
        SELECT *, regexp_extract(name, '^(?:(?:([a-z]{2})|ast|ckb|fil|haw|kab|yue)(?:[-_][A-Za-z0-9]{2,4})*/)?(404(\.html?|/|/index\.html?)?|500(\.html?)?)$',
                                 ['language', 'page']) AS part
        FROM names
    )
    WHERE part.page <> '' AND (part.language = '' OR part.language IN (SELECT code FROM iso_codes WHERE kind = 'language'))
    GROUP BY id
), named AS (
    SELECT
        a.*,
        referred.id IS NOT NULL AS referred,
        coalesce(link_count, 0) AS link_count,
        CASE WHEN is_success AND file IS NOT NULL THEN file
             WHEN starts_with(address, site) THEN address[len(site) + 1:] END AS name,
        shells.document_id IS NOT NULL AS shell,
        -- An app's shell may have that name, since some hosts send it for every route.
        error_names.id IS NOT NULL AND NOT is_own AND rewrite_file IS NOT NULL AND NOT shell AS is_rewritten_to_error_page,
        error_names.id IS NOT NULL AND (is_own OR rewrite_file IS NULL) AS has_error_name
    FROM work.addresses a LEFT JOIN work.referred USING (id) LEFT JOIN error_names USING (id)
    LEFT JOIN work.shells ON shells.document_id = a.document_id, facts.scan
), judged AS (
    SELECT
        a.* EXCLUDE (name),
        CASE
            WHEN scope = 'invalid_url' THEN 'invalid'
            WHEN scope IN ('outside_path_prefix', 'excluded', 'cdn_cgi') THEN 'skipped'
            WHEN scope <> 'site' THEN 'outside'
            WHEN failure IS NOT NULL THEN 'unverified'
            WHEN status IS NULL THEN 'unrequested'
            WHEN a.url IN (SELECT url FROM work.hops) THEN 'redirect'
            WHEN may_be_route IS NOT NULL AND NOT has_error_name THEN 'catch_all'
            WHEN NOT is_success OR is_rewritten_to_error_page OR (streams_404 AND NOT has_error_name) THEN 'dead'
            WHEN format IS DISTINCT FROM 'html' AND NOT catch_all THEN 'file'
            -- A partial that nothing refers to, or a proof of ownership.
            WHEN has_skeleton IS FALSE AND NOT bool_or(referred) OVER (PARTITION BY stem) THEN 'file'
            WHEN regexp_full_match(name, '(google[0-9a-f]{16}|yandex_[0-9a-f]{16}|baidu_verify_[\w-]+|naver[0-9a-f]{32,}'
                || '|pinterest-[0-9a-f]{5,}|zohoverify/verifyforzoho)(\.html)?') THEN 'file'
            WHEN has_error_name THEN 'error_page'
            ELSE 'page'
        END AS outcome,
        may_be_route,
        c.target AS canonical,
        coalesce(c.target <> a.url, false) AS canonicalized,
        a.id IN (SELECT url_id FROM facts.sitemap_entries WHERE url_id IS NOT NULL) AS listed
    FROM named a
    LEFT JOIN work.catch_alls USING (id)
    LEFT JOIN work.canonicals c USING (url)
)
SELECT *, outcome = 'dead' OR (outcome = 'catch_all' AND NOT may_be_route) AS missing FROM judged
