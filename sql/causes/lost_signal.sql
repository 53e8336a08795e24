-- A base layout loses a signal in each segment that uses it, also in those too small to show it on their own.
SELECT id, signal AS key, 'Restore the signal `' || signal || '` in the layout that the pages share' AS title
FROM (
    SELECT id, rule_id, coalesce(evidence ->> 'signal', key) AS signal FROM verdict.faults
    WHERE rule_id IN ('CC-DIFF-TEMPLATE-001', 'CC-DIFF-LOSS-SIGNAL')
)
QUALIFY bool_or(rule_id = 'CC-DIFF-TEMPLATE-001') OVER (PARTITION BY signal)
