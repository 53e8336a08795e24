-- The URLs that were not read, and why.
CREATE TABLE work.unread AS
SELECT url, explanation, counts_as
FROM derived.urls JOIN (VALUES
    ('max_pages', 'unvisited', 'beyond --max-pages'),
    ('max_depth', 'unvisited', 'beyond --max-depth'),
    ('max_length', 'unvisited', 'too long to request'),
    ('robots_crawler', 'unvisited', 'blocked for crawlcontract by robots.txt; see --ignore-robots'),
    ('failed', 'failed', 'requested, but not read'),
    ('robots', NULL, 'loaded or redirected to, but blocked by robots.txt; see --ignore-robots'),
    ('nofollow', NULL, 'reached only through two nofollow links in a row'),
    ('session', NULL, 'not requested, since it may sign out or change the account'),
    ('unmodelled', NULL, 'answered by a proxy, a function or another server, which a directory scan cannot ask')
) AS reasons(name, counts_as, explanation) ON name = if(outcome = 'unverified', 'failed', reason)
-- The rules report any other reference to a blocked URL.
WHERE name <> 'robots' OR embedded OR url IN (SELECT target FROM redirects)
UNION ALL
SELECT final.url, if(rendered, 'an entry page that is still empty after rendering', 'an entry page that needs JavaScript; see --render'), 'unvisited'
FROM facts.scan JOIN derived.urls entry ON entry.id = entry_id JOIN work.answers final ON final.url = entry.final_url
WHERE final.shell AND final.outcome = 'page'
