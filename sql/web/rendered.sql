SELECT *, (url, field) AS natural_order FROM rendering WHERE triage.has(concat_ws(' ', url, field, raw, rendered), $q)
