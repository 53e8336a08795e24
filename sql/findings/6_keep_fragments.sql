-- The replacement at each place. It keeps the place's fragment, and is safe only if the new page has that anchor.
CREATE OR REPLACE TABLE verdict.replaced AS
WITH offered AS (
    SELECT DISTINCT
        id, p.url AS source, written, replacement, safe, contains(address, '#') AS is_of_anchor,
        verdict.fragment_of(written) AS fragment, verdict.decoded(split_part(fragment, ':~:', 1)) AS anchor
    FROM verdict.places p JOIN verdict.judged USING (id)
    WHERE replacement IS NOT NULL AND written IS NOT NULL AND NOT is_observed AND NOT is_excluded
), corrections AS (
    SELECT source, written, min(verdict.fragment_of(replacement)) AS corrected, bool_and(safe) AS is_correction_safe
    FROM offered WHERE is_of_anchor GROUP BY ALL
), arriving AS (
    SELECT
        o.*, corrected, is_correction_safe, heir,
        fragment IS NULL OR new.page IS NULL OR lower(o.anchor) IN ('', 'top') OR o.anchor[1] IN ('/', '!')
            OR (new.format = 'markdown' AND regexp_full_match(lower(o.anchor), $GITHUB_ANCHOR))
            OR EXISTS (FROM anchors a WHERE a.url = new.page AND name IN (if(new.format = 'markdown', lower(o.anchor), o.anchor), fragment))
            AS has_anchor
    FROM offered o
    LEFT JOIN urls new ON new.url = replacement LEFT JOIN corrections USING (source, written)
    LEFT JOIN verdict.renamed_anchors r ON r.page = new.page AND r.anchor = o.anchor
)
SELECT
    id, source, written,
    replacement || CASE
        WHEN contains(replacement, '#') OR fragment IS NULL THEN ''
        ELSE '#' || if(has_anchor, fragment, coalesce(heir, corrected, fragment))
    END AS url,
    safe AND CASE
        -- A redirect's own fragment would take the place of the author's.
        WHEN contains(replacement, '#') THEN is_of_anchor OR fragment IS NULL OR fragment = verdict.fragment_of(replacement)
        ELSE has_anchor OR heir IS NOT NULL OR coalesce(is_correction_safe, false)
    END AS safe
FROM arriving;

UPDATE verdict.judged f SET safe = r.safe, evidence = verdict.with_suggestion(evidence, shared_url)
FROM (SELECT id, bool_or(safe) AS safe, if(min(url) = max(url), min(url), NULL) AS shared_url FROM verdict.replaced GROUP BY id) r
WHERE f.id = r.id
