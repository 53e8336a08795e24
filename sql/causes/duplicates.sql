-- Pages have the same title, description or main content.
SELECT id, rule_id || ' ' || (evidence ->> 'shared_with') AS key, 'For the pages like ' || verdict.quoted(evidence ->> 'shared_with') || ': ' || advice AS title
FROM verdict.faults
WHERE rule_id IN ('CC-AUDIT-TITLE-002', 'CC-AUDIT-DESCRIPTION-002', 'CC-AUDIT-DUPLICATE-001')
