-- Pages that live on, compared with what they were.
WITH pairs AS (
    -- The same bytes are the same content, even where an older release parsed them differently.
    SELECT f.url, successor, old, new, old.body_hash <> new.body_hash AS is_edited,
        -- A change to the menus alone changes no page.
        is_edited AND (old.own_hash = new.own_hash) IS NOT TRUE AS has_other_content,
        (SELECT NOT sitemaps_withheld FROM candidate.scan) AS may_list,
        (SELECT complete FROM baseline.scan) AND (SELECT complete FROM candidate.scan) AS are_complete
    FROM candidate.fates() f
    JOIN baseline.pages old ON old.url = f.url
    JOIN candidate.pages new ON new.url = successor
), removed AS (
    SELECT pairs.url, list(name ORDER BY name) AS anchors
    FROM pairs JOIN baseline.anchors was USING (url)
    WHERE has_other_content
      AND NOT EXISTS (FROM candidate.anchors now WHERE now.url = successor AND now.name = was.name)
    GROUP BY pairs.url
)
SELECT
    url,
    list_filter([
        if(is_edited AND old.title IS DISTINCT FROM new.title, 'title', NULL),
        if(is_edited AND old.description IS DISTINCT FROM new.description, 'description', NULL),
        if(is_edited AND old.lang IS DISTINCT FROM new.lang, 'lang', NULL),
        if((old.canonical IS NULL) <> (new.canonical IS NULL), 'canonical', NULL),
        if(are_complete AND may_list AND old.in_sitemap <> new.in_sitemap, 'in_sitemap', NULL),
        if(are_complete AND old.reachable <> new.reachable, 'reachable', NULL),
        if(has_other_content AND old.content_hash <> new.content_hash, 'content', NULL),
        if(has_other_content AND old.word_count <> new.word_count, 'word_count', NULL),
        if(has_other_content AND old.heading_count <> new.heading_count, 'heading_count', NULL),
        if(has_other_content AND old.structure_hash <> new.structure_hash, 'structure', NULL),
        if(are_complete AND has_other_content AND old.outlinks <> new.outlinks, 'links', NULL),
        if(anchors IS NOT NULL, 'anchors', NULL)
    ], lambda field: field IS NOT NULL) AS fields,
    coalesce(anchors, []) AS removed_anchors,
    list_filter([
        {field: 'title', old: to_json(old.title)::VARCHAR, new: to_json(new.title)::VARCHAR},
        {field: 'description', old: to_json(old.description)::VARCHAR, new: to_json(new.description)::VARCHAR},
        {field: 'lang', old: old.lang, new: new.lang},
        {field: 'canonical', old: old.canonical, new: new.canonical},
        {field: 'in_sitemap', old: old.in_sitemap::VARCHAR, new: new.in_sitemap::VARCHAR},
        {field: 'reachable', old: old.reachable::VARCHAR, new: new.reachable::VARCHAR},
        {field: 'word_count', old: old.word_count::VARCHAR, new: new.word_count::VARCHAR},
        {field: 'heading_count', old: old.heading_count::VARCHAR, new: new.heading_count::VARCHAR},
        {field: 'links', old: old.outlinks::VARCHAR, new: new.outlinks::VARCHAR}
    ], lambda value: list_contains(fields, value.field)) AS "values"
FROM pairs LEFT JOIN removed USING (url)
WHERE len(fields) > 0
ORDER BY url
