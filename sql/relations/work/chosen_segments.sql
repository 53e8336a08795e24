-- The first entry of the policy's [segments] that each page matches.
CREATE TABLE work.chosen_segments AS
SELECT id, arg_min(name, position) AS segment
FROM work.page_paths p CROSS JOIN facts.segments s
LEFT JOIN facts.selected ON selected.document_id = p.document_id AND selected.segment = name
WHERE (urls IS NULL OR regexp_full_match(url, urls)) AND (selector IS NULL OR selected.segment IS NOT NULL)
GROUP BY id
