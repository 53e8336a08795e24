-- What became of each indexable page of the baseline.
CREATE MACRO fates(old := 'baseline', new := 'candidate', suggest := true) AS TABLE
WITH scans AS (
    SELECT
        o.entry_page AS old_entry, n.entry_page AS new_entry, n.mode, n.path_prefix, n.excluded,
        o.complete AND n.complete AS are_complete,
        regexp_extract(n.site, $ORIGIN) AS origin
    FROM query_table(old || '.scan') o, query_table(new || '.scan') n
), before AS (
    SELECT p.*, u.here, u.stem, stable.here AS stable_here
    FROM query_table(old || '.pages') p
    JOIN old_urls(old := old, new := new) u USING (url)
    JOIN old_urls(old := old, new := new) stable ON stable.url = p.stable_url, scans
    WHERE indexable AND starts_with(regexp_replace(p.url, $ORIGIN, '') || '/', coalesce(path_prefix, '/'))
      AND NOT coalesce(regexp_full_match(u.here, excluded), false)
), after AS (
    FROM query_table(new || '.pages')
), known AS (
    FROM query_table(new || '.urls') WHERE outcome <> 'unrequested' OR blocked OR unread
), stand_ins AS (
    -- For a URL that is dead or was never asked for: the same file under another URL variant.
    SELECT b.url, arg_min(k.url, (k.url IS DISTINCT FROM k.page, k.url)) AS answers_at
    FROM before b
    LEFT JOIN known exact ON exact.url = b.here
    JOIN known k ON k.stem = b.stem AND k.status BETWEEN 200 AND 299 AND k.outcome <> 'catch_all' AND NOT k.missing
    LEFT JOIN after a ON a.url = k.page, scans
    WHERE coalesce(exact.missing, true) AND (
        k.file = b.file OR a.body_hash = b.body_hash
        OR (mode = 'directory' AND exact.url IS NULL AND (b.file IS NULL OR k.url = b.here || '/'))
    )
    GROUP BY b.url
), ruled AS (
    -- Otherwise a rule of the host's may redirect it.
    FROM host_answers(new := new) WHERE url NOT IN (SELECT url FROM stand_ins)
), rerouted AS (
    SELECT r.url, r.permanent, arg_min(k.url, (k.url <> r.target, k.outcome <> 'page', k.url)) AS answers_at
    FROM ruled r
    JOIN known k ON k.stem = regexp_replace(split_part(r.target, '?', 1), $STEM_SUFFIX, '')
    WHERE NOT unmodelled
    GROUP BY r.url, r.permanent
), traced AS (
    SELECT
        b.url, first.answer, final.page, final.blocked, final.excluded_by, final.canonical,
        final.url AS final_url, first.url IS NULL AS is_unknown, first.blocked AS is_barred,
        rerouted.url IS NOT NULL OR first.outcome = 'redirect' AS is_redirected,
        coalesce(rerouted.permanent, true) AND coalesce(chain.permanent, true) AS is_permanent,
        a.url = b.here OR a.stable_url = b.stable_here AS is_same_page,
        a.indexable AND is_permanent AND NOT (is_barred AND is_redirected)
            AND (NOT is_redirected OR a.url <> new_entry OR b.url = old_entry OR a.file = b.file) AS lives_on,
        b.url IN (SELECT url FROM ruled WHERE unmodelled) OR (
            is_unknown AND getvariable('host_answers') IS NULL AND EXISTS (FROM query_table(new || '.facts.redirect_patterns'))
        ) AS is_unmodelled,
        -- A block or a temporary redirect on the way is proof enough.
        coalesce(final.unread AND is_permanent AND NOT is_barred AND NOT final.blocked, false)
            OR (is_unknown AND (b.stem IN (SELECT stem FROM known WHERE unread)
                -- A crawl may have missed it behind an unread page or sitemap, but not behind an image.
                OR (mode = 'live' AND EXISTS (FROM known WHERE unread AND (linked OR NOT embedded))))) AS is_unread,
        final.failure, mode, are_complete
    FROM before b
    LEFT JOIN stand_ins USING (url)
    LEFT JOIN rerouted USING (url)
    LEFT JOIN known first ON first.url = coalesce(stand_ins.answers_at, rerouted.answers_at, b.here)
    LEFT JOIN query_table(new || '.redirects') chain ON chain.url = first.url
    LEFT JOIN known final ON final.url = first.final_url
    LEFT JOIN after a ON a.url = final.page, scans
)
SELECT
    t.url,  -- The page in the baseline.
    CASE
        WHEN is_unread THEN 'unverified' WHEN lives_on IS NOT TRUE THEN 'lost' WHEN is_same_page THEN 'kept' ELSE 'moved'
    END AS fate,  -- kept, moved, lost, or unverified if an incomplete scan did not read it.
    CASE WHEN lives_on THEN page END AS successor,  -- The page that it now is.
    CASE
        WHEN lives_on THEN NULL
        WHEN is_unread OR (is_unknown AND (mode = 'live' OR is_unmodelled)) THEN 'unverified'
        WHEN is_unknown THEN 'gone'
        WHEN is_barred THEN 'blocked'
        WHEN NOT is_permanent THEN 'temporary redirect'
        WHEN blocked THEN 'blocked'
        WHEN page IS NULL THEN 'gone'
        ELSE coalesce(excluded_by, 'gone')
    END AS cause,  -- Why it is lost: gone, unverified, blocked, noindex, canonicalized or temporary redirect.
    CASE
        WHEN lives_on THEN NULL
        WHEN is_unread THEN if(failure IS NULL, 'was not requested', answer)
        WHEN is_unmodelled THEN 'a host rule that was not evaluated may answer it'
        WHEN cause = 'unverified' THEN 'the crawl never asked for it; scan --baseline does'
        WHEN is_redirected THEN 'redirects to ' || final_url
        WHEN cause = 'canonicalized' THEN 'its canonical is ' || canonical
        WHEN cause = 'gone' THEN answer
    END AS detail,  -- More about the cause.
    CASE WHEN cause IN ('gone', 'unverified') AND are_complete THEN alike.successor END AS suggestion,  -- The new page that clearly resembles a lost one, if both scans are complete.
    coalesce(regexp_full_match(t.url, getvariable('allow_lost')::VARCHAR), false) AS allowed  -- The policy's allow_lost matches it.
FROM traced t
LEFT JOIN (FROM successors(old := old, new := new) WHERE is_clear AND suggest) alike USING (url)
