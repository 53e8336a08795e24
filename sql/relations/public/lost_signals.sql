-- Each signal that a page has lost, although it was and is indexable.
CREATE MACRO lost_signals(old := 'baseline', new := 'candidate') AS TABLE
WITH pairs AS (
    -- Of several pages that were merged into one, that one speaks for itself.
    SELECT arg_min(url, (fate <> 'kept', url)) AS old_url, successor AS url
    FROM fates(old := old, new := new, suggest := false) WHERE successor IS NOT NULL GROUP BY successor
), unknown AS (
    SELECT need FROM query_table(new || '.unmet_needs')
    UNION ALL
    SELECT 'extract:' || unnest(list_filter(o.extracts, lambda name: NOT list_contains(n.extracts, name)))
    FROM query_table(old || '.scan') o, query_table(new || '.scan') n
    UNION ALL
    -- The link may be on a page that only the baseline's scan has seen.
    SELECT 'links' FROM query_table(old || '.scan') o, query_table(new || '.scan') n
    WHERE NOT n.complete OR o.rendered > n.rendered
       OR (n.path_prefix IS NOT NULL AND n.path_prefix IS DISTINCT FROM o.path_prefix)
       OR (n.excluded IS NOT NULL AND n.excluded IS DISTINCT FROM o.excluded)
), unrendered AS (
    SELECT url FROM query_table(old || '.derived.rendered_pages') WHERE 'rendering' IN (FROM unknown)
), compared AS (
    SELECT
        pairs.url, old_url, segment, was.signal, was.part_of, was.loss, was.wording AS old_wording, now.wording,
        now.signal IS NULL AS is_gone
    FROM pairs
    JOIN query_table(new || '.pages') page USING (url)
    JOIN query_table(old || '.page_signals') was ON was.url = old_url
    LEFT JOIN query_table(new || '.page_signals') now ON now.url = pairs.url AND now.signal = was.signal
    WHERE (was.need IS NULL OR was.need NOT IN (FROM unknown)) AND old_url NOT IN (FROM unrendered)
), collapsed AS (
    -- The wordings that now stand for what were several.
    SELECT signal, wording FROM compared WHERE wording IS NOT NULL GROUP BY ALL HAVING min(old_wording) <> max(old_wording)
), lost AS (
    SELECT url, old_url, segment, signal, part_of, loss, NULL AS wording FROM compared WHERE is_gone
    UNION ALL
    SELECT url, old_url, segment, signal, part_of, 'lost a distinct `' || signal || '`', wording
    FROM compared SEMI JOIN collapsed USING (signal, wording) WHERE wording <> old_wording
), holders AS (
    SELECT segment, signal, count(*) AS pages_before FROM compared GROUP BY ALL
)
SELECT
    url,  -- The page in the candidate.
    old_url AS baseline_url,  -- The page in the baseline.
    segment,  -- Its segment in the candidate.
    signal,  -- As in page_signals.
    loss,  -- The loss in words.
    wording AS shared_wording,  -- The text that it now shares with other pages, if that is the loss.
    count(*) OVER (PARTITION BY segment, signal) AS pages_lost,  -- How many pages of the segment have lost the signal.
    pages_before,  -- How many had it.
    pages_lost >= 5 AND 2 * pages_lost >= pages_before AS by_template  -- They are five or more, and at least half.
FROM lost l JOIN holders USING (segment, signal)
WHERE NOT EXISTS (FROM lost whole WHERE whole.url = l.url AND whole.signal = l.part_of)
