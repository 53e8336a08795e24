-- Completes each replacement with what one rule cannot know: where the author or the release moved the address.
CREATE OR REPLACE MACRO verdict.decoded(text) AS coalesce(try(url_decode(replace(text, '+', '%2B'))), text);
CREATE OR REPLACE MACRO verdict.fragment_of(url) AS nullif(regexp_extract(url, '(?s)#(.*)', 1), '');
CREATE OR REPLACE MACRO verdict.with_suggestion(evidence, url) AS
    if(url IS NULL, evidence, json_merge_patch(coalesce(evidence, '{}'), json_object('suggestion', url)));

-- What the diff rules found to be gone, with its clear successor.
CREATE OR REPLACE VIEW verdict.successors AS
SELECT url, evidence ->> 'suggestion' AS successor FROM verdict.judged
WHERE rule_id IN ('CC-DIFF-LOSS-PAGE', 'CC-DIFF-LOSS-INDEXABLE', 'CC-DIFF-LOSS-ANCHOR') AND successor IS NOT NULL;

-- By page and name, so that it holds for each URL variant and each spelling of the fragment.
CREATE OR REPLACE TABLE verdict.renamed_anchors AS
SELECT DISTINCT ON (page, anchor) final.page, verdict.decoded(verdict.fragment_of(r.url)) AS anchor, verdict.fragment_of(successor) AS heir
FROM (SELECT url, new_url AS successor, true AS is_in_git FROM moves UNION ALL SELECT *, false FROM verdict.successors) r
JOIN urls u ON u.url = split_part(r.url, '#', 1) JOIN urls final ON final.url = u.final_url
WHERE anchor IS NOT NULL AND heir IS NOT NULL
ORDER BY is_in_git DESC, heir;

CREATE OR REPLACE TABLE verdict.proposed AS
WITH offered AS (
    -- Git's word comes first, then a rule's safe replacement, then the baseline's successor, and last a rule's guess.
    SELECT
        id, address, u.missing, if(replacement ^@ '/', site_origin || replacement, replacement) AS own, coalesce(safe, false) AS is_own_safe,
        coalesce(new_url, if(is_own_safe, NULL, coalesce(successor, u.url || '#' || heir))) AS moved_to,
        if(u.outcome = 'redirect' AND NOT contains(address, '#'), final.page, NULL) AS redirected_to
    FROM verdict.judged CROSS JOIN scan
    LEFT JOIN urls u ON u.url = split_part(address, '#', 1) LEFT JOIN urls final ON final.url = u.final_url
    LEFT JOIN moves ON moves.url = address
    LEFT JOIN (SELECT stem, min(successor) AS successor FROM verdict.successors JOIN urls USING (url) GROUP BY stem) s ON s.stem = u.stem AND u.missing
    LEFT JOIN verdict.renamed_anchors a ON a.page = final.page AND anchor = verdict.decoded(verdict.fragment_of(address))
    WHERE coalesce(moved_to, own) IS NOT NULL
), vetted AS (
    -- It must not trade one finding for another, nor go against the site's own redirect.
    SELECT
        id, address, o.missing, coalesce(moved_to, own) AS meant, new.page, new.file,
        if(moved_to IS NULL, is_own_safe, coalesce(redirected_to = new.page, true))
            AND NOT coalesce(new.missing OR new.blocked OR canonical.page <> new.page, false)
            AND (new.outcome IS DISTINCT FROM 'redirect' OR new.url = split_part(address, '#', 1)) AS is_safe
    FROM offered o
    LEFT JOIN urls new ON new.url = split_part(coalesce(moved_to, own), '#', 1) LEFT JOIN urls canonical ON canonical.url = new.canonical
)
-- A dead link keeps its URL variant, where the site serves that.
SELECT
    id, is_safe,
    coalesce(min(variant.url), v.meant || if(bool_and(
        v.missing AND address LIKE '%/index.html' AND v.meant LIKE '%/' AND v.file LIKE '%index.html' AND host IN ('generic', 'nginx', 'github-pages', 'netlify')
    ), 'index.html', '')) AS meant
FROM vetted v CROSS JOIN scan LEFT JOIN urls variant ON variant.page = v.page AND v.missing AND NOT regexp_matches(variant.url || v.meant, '[?#]')
    AND regexp_extract(variant.url, $STEM_SUFFIX) = regexp_extract(address, $STEM_SUFFIX)
GROUP BY id, v.meant, is_safe;

-- Where nothing writes the address, it is only advice.
UPDATE verdict.judged f
SET replacement = if(is_written, meant, NULL), safe = if(is_written, is_safe, NULL), evidence = verdict.with_suggestion(evidence, meant)
FROM (
    SELECT *, regexp_matches(meant, '^(https?://[^/]+|repo:)/') AND id IN (SELECT id FROM verdict.places WHERE written IS NOT NULL AND NOT is_observed) AS is_written
    FROM verdict.proposed
) p
WHERE f.id = p.id
