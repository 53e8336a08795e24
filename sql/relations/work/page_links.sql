-- The links, frames and rel=next tags that lead from one URL to another.
CREATE TABLE work.page_links AS
SELECT source_id, target_id, usage = 'link' AS is_click, usage = 'next' AS is_hint,
    bool_or(rel IS NULL OR NOT regexp_matches(rel, '(?i)\b(nofollow|ugc|sponsored)\b')) AS is_followed
FROM derived.links
WHERE usage IN ('link', 'frame', 'next') AND source_id <> target_id
GROUP BY ALL
