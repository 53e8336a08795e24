-- A page of findings. Those of one rule stay together, and within it those of one cause.
WITH matching AS (
    FROM triage.findings
    WHERE $severity IN ('', severity) AND $rule IN ('', rule_id) AND $section IN ('', section) AND $cause IN ('', cause)
      AND ($new = '' OR is_new) AND contains(words, lower($q))
)
SELECT
    position, count(*) OVER () AS total,
    count(*) OVER (PARTITION BY rule_id) AS of_rule, count(*) OVER (PARTITION BY rule_id, cause) AS of_cause
FROM matching
ORDER BY min(position) OVER (PARTITION BY rule_id), if(of_cause >= 3 AND cause IS NOT NULL, of_cause, 1e9) DESC,
    if(of_cause >= 3, cause, ''), is_new DESC, position
LIMIT $limit OFFSET $offset
