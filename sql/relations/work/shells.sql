-- The documents that run a script, and show next to nothing without it.
CREATE TABLE work.shells AS
WITH bare AS (
    SELECT id AS document_id, link_count FROM facts.documents WHERE runs_script AND bare_words < 10
), own_stems AS (
    SELECT document_id, list(regexp_replace(split_part(url, '?', 1), $STEM_SUFFIX, '')) AS stems
    FROM (SELECT url_id, document_id FROM facts.responses UNION SELECT url_id, document_id FROM facts.renderings)
    JOIN bare USING (document_id) JOIN facts.urls ON id = url_id
    GROUP BY document_id
), links AS (
    -- The links outside <noscript> come first.
    SELECT
        document_id,
        count_if(position < link_count AND (
            url IS NULL OR starts_with(url, 'javascript:') OR list_contains(stems, regexp_replace(url, $STEM_SUFFIX, ''))
        )) AS going_nowhere,
        bool_or(element = 'frame') AS has_frames
    FROM facts.links JOIN bare USING (document_id) LEFT JOIN own_stems USING (document_id) LEFT JOIN facts.urls ON id = target_id
    GROUP BY document_id
)
SELECT document_id
FROM bare LEFT JOIN links USING (document_id)
WHERE link_count = coalesce(going_nowhere, 0) AND has_frames IS NOT TRUE
