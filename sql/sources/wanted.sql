-- The places to trace: the first of each error and warning. `is_subject` says that the finding is about the place's own page.
SELECT p.url, file, line, written, arg_max(p.url = f.url, position) AS is_subject
FROM verdict.ranked_places p
JOIN (
    FROM verdict.findings WHERE severity <> 'info' AND NOT is_excluded
    QUALIFY row_number() OVER (PARTITION BY rule_id ORDER BY position) <= $findings
) f USING (id)
WHERE rank <= $places
GROUP BY ALL
ORDER BY ALL
