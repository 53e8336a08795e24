-- The good answers of an earlier snapshot, unless its release kept less of them.
SELECT url, status, final_url, epoch(checked_at) AS checked_at, final_fragment, moved_to, title, heading, word_count
FROM earlier.external_links
WHERE state = 'ok' AND 'external_pages' NOT IN (SELECT need FROM earlier.facts.unrecorded)
