-- Each signal that a page has lost, although it was and is indexable.
CREATE MACRO lost_signals(old := 'baseline', new := 'candidate') AS TABLE
WITH old_pages AS (
    -- Of several pages that were merged into one, that one speaks for itself.
    SELECT
        url AS old_url, fate, successor AS url,
        successor IS NOT NULL AND row_number() OVER (PARTITION BY successor ORDER BY fate <> 'kept', old_url) = 1 AS lives_on
    FROM fates(old := old, new := new, suggest := false)
), pairs AS (
    SELECT
        old_url, p.url, now.segment, now.url_shape, was.lang,
        -- A file that an earlier build has left behind has no template any more.
        was.in_sitemap AND NOT now.in_sitemap AND NOT now.reachable AS is_left_behind,
        -- What a script adds is missed by a scan that did not run it.
        coalesce(was.signals_by_script AND now.signals_by_script IS NULL, false) AS only_old_ran,
        coalesce(now.signals_by_script AND was.signals_by_script IS NULL, false) AS only_new_ran
    FROM old_pages p
    JOIN query_table(old || '.pages') was ON was.url = old_url
    JOIN query_table(new || '.pages') now ON now.url = p.url
    WHERE lives_on
), still_translated AS (
    -- A translation that is removed takes its alternates along.
    SELECT h.url FROM query_table(old || '.hreflang') h LEFT JOIN old_pages target ON old_url = target_page
    WHERE target_page IS DISTINCT FROM h.url AND coalesce(lives_on OR fate = 'unverified', true)
), before AS (
    SELECT pairs.*, s.* EXCLUDE (url) FROM query_table(old || '.page_signals') s JOIN pairs ON old_url = s.url
), after AS (
    FROM query_table(new || '.page_signals')
), unseen AS (
    SELECT origin FROM blind_spots(old := old, new := new)
), compared AS (
    SELECT
        was.url, signal, was.part_of, now.wording, NULL AS file, NULL AS line,
        CASE
            WHEN now.url IS NULL THEN 'lost ' || was.what
            -- A page more in a list, with a new title for all of them, is no collapse.
            WHEN now.wording <> was.wording AND now.sharers >= 2 * was.sharers THEN 'lost a distinct ' || was.what
        END AS loss
    FROM before was LEFT JOIN after now USING (url, signal)
    WHERE NOT was.restricts AND NOT only_old_ran AND was.origin NOT IN (FROM unseen)
      AND (signal <> 'alternates' OR old_url IN (FROM still_translated))
    UNION ALL
    -- Each page that was free of a directive, with a loss if it has that now.
    SELECT url, signal, NULL, NULL, file, line, 'gained ' || what
    FROM pairs CROSS JOIN (SELECT DISTINCT signal FROM after WHERE restricts)
    ANTI JOIN before USING (url, signal)
    LEFT JOIN (FROM after WHERE origin NOT IN (FROM unseen)) USING (url, signal)
    -- A directive of a rendered page has a line only if its HTML has it too.
    WHERE (only_new_ran AND origin = 'html' AND line IS NULL) IS NOT TRUE
), tallies AS (
    SELECT
        segment, signal, grouping(url_shape, lang) = 3 AS is_whole, count(*) AS had, count(loss) AS lost,
        count(loss) FILTER (NOT is_left_behind) AS lost_in_use
    FROM compared JOIN pairs USING (url)
    GROUP BY GROUPING SETS ((segment, signal), (segment, signal, url_shape), (segment, signal, lang))
), segments AS (
    -- Two templates may have one layout, and a translation may have a template of its own.
    SELECT
        segment, signal, max(had) AS pages_before, max(lost) AS pages_lost,
        bool_or(lost_in_use >= $TEMPLATE_PAGES AND lost_in_use >= had * CASE WHEN is_whole THEN 0.5 ELSE 0.9 END) AS by_template
    FROM tallies GROUP BY ALL
), lost AS (
    FROM compared WHERE loss IS NOT NULL
)
SELECT
    url,  -- The page in the candidate.
    old_url AS baseline_url,  -- The page in the baseline.
    segment,  -- Its segment in the candidate.
    signal,  -- As in page_signals.
    loss,  -- The loss in words.
    wording AS shared_wording,  -- The text that it now shares with other pages, if that is the loss.
    file,  -- The file that holds a new directive.
    line,  -- Its line there.
    pages_lost,  -- How many pages of the segment have lost the signal.
    pages_before,  -- How many had it.
    by_template  -- They are five or more, and half of the segment's, or nine in ten of those with one URL shape or language.
FROM lost JOIN pairs USING (url) JOIN segments USING (segment, signal)
WHERE NOT EXISTS (FROM lost whole WHERE whole.url = lost.url AND whole.signal = lost.part_of)
