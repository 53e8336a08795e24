-- Each URL and fragment that a link, a redirect or a row of a list names.
CREATE TABLE work.fragments AS
SELECT target_id, fragment FROM work.targets WHERE kind = 'link' AND fragment <> ''
UNION
SELECT id, h.location_fragment FROM work.hops h JOIN work.answers a ON a.url = target WHERE h.location_fragment <> ''
UNION
FROM (SELECT unnest([url_id, target_id]) AS id, unnest([fragment, target_fragment]) AS fragment FROM facts.listed)
WHERE id IS NOT NULL AND fragment <> ''
