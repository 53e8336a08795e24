-- A team's own rule gives three or more findings the same `cause`.
SELECT id, rule_id || ' ' || phrase AS key, count(*) OVER alike || ' ' || phrase AS title
FROM verdict.faults
WHERE phrase IS NOT NULL
WINDOW alike AS (PARTITION BY rule_id, phrase)
QUALIFY count(*) OVER alike >= 3
