-- Completes each suggestion with what one rule cannot know: where the author or the release moved the address, and the
-- fragment of its links.
UPDATE verdict.judged f SET evidence = json_merge_patch(coalesce(evidence, '{}'), json_object('suggestion', s.suggestion))
FROM (
    WITH successors AS (
        SELECT url AS address, min(evidence ->> 'suggestion') AS successor FROM verdict.judged
        WHERE rule_id IN ('CC-DIFF-LOSS-PAGE', 'CC-DIFF-LOSS-INDEXABLE') GROUP BY ALL
    ), meant AS (
        SELECT id, evidence ->> 'suggestion' AS own, coalesce(new_url, own, successor) AS url
        FROM verdict.judged LEFT JOIN moves ON moves.url = address LEFT JOIN successors USING (address)
        WHERE coalesce(new_url, own, successor) IS NOT NULL
    ), fragments AS (
        SELECT id, any_value(fragment) AS fragment
        FROM (SELECT id, regexp_extract(written, '#.+') AS fragment FROM verdict.places WHERE NOT is_observed AND written IS NOT NULL)
        SEMI JOIN meant USING (id)
        GROUP BY id HAVING min(fragment) = max(fragment)
    )
    SELECT id, url || if(contains(url, '#'), '', coalesce(fragment, '')) AS suggestion
    FROM meant LEFT JOIN fragments USING (id) WHERE suggestion IS DISTINCT FROM own
) s
WHERE f.id = s.id
