-- The findings of one rule stay together, and within it those of one cause.
SELECT
    * EXCLUDE (words), count(*) OVER (PARTITION BY rule) AS of_rule, count(*) OVER (PARTITION BY rule, cause) AS of_cause,
    (min(position) OVER (PARTITION BY rule), -if(of_cause > 1 AND cause IS NOT NULL, of_cause, 1e9),
        if(of_cause > 1, cause, ''), NOT is_new, position) AS natural_order
FROM triage.findings
WHERE $severity IN ('', severity) AND $rule IN ('', rule) AND $segment IN ('', segment) AND $section IN ('', section)
  AND $cause IN ('', cause) AND ($new = '' OR is_new) AND contains(words, triage.readable($q))
