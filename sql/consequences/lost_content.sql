-- An anchor is missing since its page lost much of its content, and that heading with it.
SELECT anchor.id, content.id AS leader
FROM verdict.faults anchor
JOIN (FROM verdict.faults WHERE rule_id = 'CC-DIFF-LOSS-CONTENT') content USING (page)
WHERE anchor.page || '#' || anchor.fragment IN (SELECT url FROM verdict.findings WHERE rule_id = 'CC-DIFF-LOSS-ANCHOR')
