-- How often each URL and fragment is referred to.
CREATE TABLE work.targets AS
SELECT target_id, kind, usage, fragment, count(*) AS count, count(DISTINCT source_id) AS page_count
FROM derived.links
GROUP BY ALL
