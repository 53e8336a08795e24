-- Completes each replacement with what one rule cannot know: where the author or the release moved the address.
CREATE OR REPLACE MACRO verdict.decoded(text) AS coalesce(try(url_decode(replace(text, '+', '%2B'))), text);
CREATE OR REPLACE MACRO verdict.fragment_of(url) AS nullif(regexp_extract(url, '(?s)#(.*)', 1), '');

-- By what the old address names, so that it holds for each URL variant and spelling.
CREATE OR REPLACE TABLE verdict.successors AS
SELECT DISTINCT ON (subject, anchor)
    coalesce(final.page, u.stem, s.url) AS subject, coalesce(verdict.decoded(verdict.fragment_of(s.url)), '') AS anchor, successor
FROM (
    SELECT url, evidence ->> 'suggestion' AS successor FROM verdict.judged
    WHERE rule_id IN ('CC-DIFF-LOSS-PAGE', 'CC-DIFF-LOSS-INDEXABLE', 'CC-DIFF-LOSS-ANCHOR')
) s
LEFT JOIN urls u ON u.url = split_part(s.url, '#', 1) LEFT JOIN urls final ON final.url = u.final_url AND contains(s.url, '#')
WHERE successor IS NOT NULL
ORDER BY successor;

UPDATE verdict.judged f SET replacement = if(is_written, meant, NULL), safe = if(is_written AND meant IS NOT NULL, is_safe, NULL),
    evidence = if(suggestion IS NULL, evidence, json_merge_patch(coalesce(evidence, '{}'), json_object('suggestion', suggestion)))
FROM (
    WITH offers AS (
        SELECT
            id, address, u.missing, evidence ->> 'suggestion' AS advice,
            if(replacement ^@ '/', site_origin || replacement, replacement) AS own, coalesce(safe AND own IS NOT NULL, false) AS is_own_safe,
            coalesce(
                new_url,
                if(is_own_safe OR rule_id LIKE 'CC-DIFF-%', NULL, if(s.anchor = '', successor, u.url || '#' || verdict.fragment_of(successor)))
            ) AS heir,
            -- The site itself sends it somewhere else.
            u.outcome = 'redirect' AND NOT contains(address, '#') AS is_redirected, final.page AS final_page
        FROM verdict.judged CROSS JOIN scan
        LEFT JOIN urls u ON u.url = split_part(address, '#', 1) LEFT JOIN urls final ON final.url = u.final_url
        LEFT JOIN moves ON moves.url = address
        LEFT JOIN verdict.successors s ON subject = if(contains(address, '#'), final.page, u.stem)
            AND anchor = coalesce(verdict.decoded(verdict.fragment_of(address)), '')
        WHERE coalesce(heir, own, advice) IS NOT NULL
    ), checked AS (
        SELECT DISTINCT ON (id)
            id, advice, coalesce(variant.url, heir, own) AS meant,
            if(heir IS NULL, is_own_safe, NOT coalesce(is_redirected AND final_page IS NOT NULL AND final_page IS DISTINCT FROM new.page, false))
                -- It must not trade one finding for another.
                AND NOT coalesce(new.missing OR new.blocked OR canonical.page <> new.page, false)
                AND (new.outcome IS DISTINCT FROM 'redirect' OR new.url = split_part(address, '#', 1)) AS is_safe
        FROM offers o
        LEFT JOIN urls new ON new.url = split_part(coalesce(heir, own), '#', 1) LEFT JOIN urls canonical ON canonical.url = new.canonical
        -- A dead link keeps its URL variant, where the site serves that.
        LEFT JOIN urls variant ON variant.page = new.page AND o.missing AND NOT contains(variant.url || coalesce(heir, own), '#')
            AND regexp_extract(variant.url, $STEM_SUFFIX) = regexp_extract(address, $STEM_SUFFIX) AND NOT contains(variant.url, '?')
        ORDER BY meant
    ), writings AS (
        SELECT id, if(min(fragment) = max(fragment), min(fragment), '') AS fragment
        FROM (SELECT id, regexp_extract(written, '#.+') AS fragment FROM verdict.places WHERE NOT is_observed AND written IS NOT NULL)
        SEMI JOIN offers USING (id)
        GROUP BY id
    )
    SELECT
        id, meant, is_safe, fragment IS NOT NULL AND regexp_matches(meant, '^https?://[^/]+/') AS is_written,
        coalesce(meant, advice) || if(contains(coalesce(meant, advice), '#'), '', coalesce(fragment, '')) AS suggestion
    FROM checked LEFT JOIN writings USING (id)
) r
WHERE f.id = r.id
