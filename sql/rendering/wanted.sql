-- The pages still to render: shells, and those that lack an anchor which a link names. Variants are rendered once.
WITH named AS (
    SELECT DISTINCT if(target_id IS NULL, l.document_id, coalesce(onward.document_id, r.document_id)) AS document_id, fragment
    FROM facts.links l
    LEFT JOIN facts.responses r ON r.url_id = target_id
    LEFT JOIN facts.responses onward ON onward.url_id = r.location_id
    WHERE usage = 'link' AND NOT regexp_matches(fragment, '^($|[/!]|:~:|top$)')
), lacking AS (
    SELECT document_id FROM named
    ANTI JOIN (SELECT document_id, name AS fragment FROM facts.anchors) USING (document_id, fragment)
)
SELECT list(url_id ORDER BY NOT ends_with(url, '/'), url_id), document_id
FROM facts.responses JOIN facts.urls u ON u.id = url_id JOIN facts.documents d ON d.id = document_id
WHERE runs_script AND failure IS NULL AND url_id NOT IN (SELECT url_id FROM facts.renderings)
  AND ($every_page OR document_id IN (FROM work.shells UNION FROM lacking))
GROUP BY document_id, regexp_replace(url, $STEM_SUFFIX, '')
ORDER BY min(url_id)
