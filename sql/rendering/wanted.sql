-- The pages still to render: sparse ones, and those that lack an anchor which something names. Variants are rendered once.
WITH RECURSIVE fragments AS (
    SELECT document_id, target_id, fragment FROM facts.links WHERE usage = 'link'
    UNION ALL SELECT document_id, target_id, regexp_extract(written, '#(.*)', 1) FROM facts.declarations WHERE kind = 'refresh'
    UNION ALL SELECT NULL, location_id, location_fragment FROM facts.responses
    UNION ALL SELECT NULL, unnest([url_id, target_id]), unnest([fragment, target_fragment]) FROM facts.listed
), hops AS (
    SELECT if(target_id IS NULL, document_id, NULL) AS document_id, target_id, fragment, 0 AS count
    FROM fragments WHERE NOT regexp_matches(fragment, '^($|[/!]|:~:|top$)')
    UNION
    SELECT NULL, location_id, fragment, count + 1
    FROM hops JOIN facts.responses ON url_id = target_id WHERE location_id IS NOT NULL AND count < $REDIRECT_HOPS
), named AS (
    SELECT DISTINCT if(target_id IS NULL, h.document_id, r.document_id) AS document_id, fragment
    FROM hops h LEFT JOIN work.responses r ON r.url_id = target_id
), lacking AS (
    SELECT document_id FROM named
    ANTI JOIN (SELECT document_id, name AS fragment FROM facts.anchors) USING (document_id, fragment)
)
SELECT list(url_id ORDER BY NOT ends_with(url, '/'), url_id), document_id
FROM work.responses JOIN facts.urls u ON u.id = url_id JOIN facts.documents d ON d.id = document_id
WHERE runs_script AND failure IS NULL AND url_id NOT IN (SELECT url_id FROM facts.renderings)
  AND ($every_page OR document_id IN (FROM work.sparse UNION FROM lacking))
GROUP BY document_id, regexp_replace(url, $STEM_SUFFIX, '')
ORDER BY min(url_id)
