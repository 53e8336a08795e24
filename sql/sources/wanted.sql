-- The places to trace: the first of each error and warning. `is_subject` says that the finding is about the place's own page.
WITH first_places AS (
    -- A finding that lists whole pages is about what they share, and not about the first of them.
    SELECT p.*, position, p.url = f.url AND NOT bool_or(p.url <> f.url AND line IS NULL AND role IS NULL) OVER (PARTITION BY id) AS is_subject
    FROM verdict.ranked_places p
    JOIN (
        FROM verdict.findings WHERE severity <> 'info' AND NOT is_excluded
        QUALIFY row_number() OVER (PARTITION BY rule_id ORDER BY position) <= $findings
    ) f USING (id)
    WHERE rank <= $places
)
SELECT url, file, line, written, arg_max(is_subject, position) AS is_subject FROM first_places GROUP BY ALL ORDER BY ALL
