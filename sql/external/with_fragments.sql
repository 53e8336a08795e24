-- The URLs on other sites that are linked with a fragment.
SELECT url FROM facts.urls
WHERE scope <> 'site' AND id IN (SELECT target_id FROM facts.links WHERE usage = 'link' AND fragment <> '')
