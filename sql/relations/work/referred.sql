-- The URLs that anything names, each with the number of links that do.
CREATE TABLE work.referred AS
WITH distinct_documents AS (
    -- A live scan reads a page once for each of its variants, and its links count once.
    SELECT min(id) AS document_id FROM facts.documents WHERE format <> 'markdown' GROUP BY body_hash, folder
)
SELECT id, sum(link_count) AS link_count
FROM (
    SELECT target_id AS id, count_if(usage = 'link' AND document_id IN (FROM distinct_documents)) AS link_count
    FROM facts.links
    GROUP BY id
    UNION ALL SELECT target_id, 0 FROM facts.declarations
    UNION ALL SELECT location_id, 0 FROM facts.responses
    UNION ALL SELECT url_id, 0 FROM facts.sitemap_entries
    UNION ALL SELECT entry_id, 0 FROM facts.scan
)
GROUP BY id
