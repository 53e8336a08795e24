-- Each linked URL and fragment, and what became of the search for its anchor.
CREATE TABLE derived.link_targets AS
SELECT
    target_id, fragment, count, page_count,
    meaning IS NOT DISTINCT FROM 'missing' AS anchor_missing,
    if(final_outcome = 'catch_all' AND NOT final_missing, 'needs_javascript', nullif(meaning, 'missing')) AS left_to_script
FROM work.targets JOIN derived.urls ON id = target_id LEFT JOIN derived.absent_anchors USING (target_id, fragment)
WHERE kind = 'link'
