-- The URLs that were not read, and why.
CREATE TABLE work.unread AS
SELECT url, gap AS explanation, counts_as
FROM derived.urls JOIN reasons ON code = if(outcome = 'unverified', 'failed', reason)
-- The rules report any other reference to a blocked URL.
WHERE gap IS NOT NULL AND (code <> 'robots' OR embedded OR url IN (SELECT target FROM redirects))
UNION ALL
SELECT final.url, if(rendered, 'an entry page that is still empty after rendering', 'an entry page that needs JavaScript; see --render'), 'unvisited'
FROM facts.scan JOIN derived.urls entry ON entry.id = entry_id JOIN work.answers final ON final.url = entry.final_url
WHERE final.shell AND final.outcome = 'page'
