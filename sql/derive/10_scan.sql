-- The scan itself: what it covered, and what it did not.
CREATE TABLE work.unread AS
SELECT url, explanation, counts_as
FROM derived.urls JOIN (VALUES
    ('max_pages', 'unvisited', 'beyond --max-pages'),
    ('max_depth', 'unvisited', 'beyond --max-depth'),
    ('max_length', 'unvisited', 'too long to request'),
    ('robots_crawler', 'unvisited', 'denied to crawlcontract by robots.txt; see --ignore-robots'),
    ('failed', 'failed', 'requested, but not read'),
    ('robots', NULL, 'loaded or redirected to, but denied by robots.txt; see --ignore-robots'),
    ('unmodelled', NULL, 'answered by a rule or a server that a directory scan cannot follow')
) AS reasons(name, counts_as, explanation) ON name = if(outcome = 'unverified', 'failed', reason)
-- The rules report any other reference to a blocked URL.
WHERE name <> 'robots' OR embedded OR url IN (SELECT target FROM redirects);

CREATE TABLE scan AS
WITH unread AS (
    SELECT
        count(*) FILTER (counts_as = 'unvisited') AS unvisited_urls,
        count(*) FILTER (counts_as = 'failed') AS failed_urls
    FROM work.unread
)
SELECT
    schema_version, tool_version, site, mode,
    unvisited_urls + failed_urls = 0 AS complete,
    scanned_at, site_from, directory, s.host,
    entry.url AS entry_url,
    final.page AS entry_page,
    allowed_origins, path_prefix, robots_agent, extracts, unvisited_urls, failed_urls,
    if(catch_all, probe_url, NULL) AS soft_404_url,
    max_pages, timeout_seconds, concurrency, max_requests_per_second
FROM facts.scan s
JOIN derived.urls entry ON entry.id = entry_id
JOIN derived.urls final ON final.url = entry.final_url, facts.version, unread;

-- What a rule may name in `needs`, besides extracts. A row says why the need is not met.
CREATE TABLE unmet_needs AS
SELECT 'complete' AS need, 'the scan is incomplete' AS reason FROM scan WHERE NOT complete
UNION ALL
SELECT 'assets', 'the scan ran with --no-assets' FROM facts.scan WHERE NOT assets
UNION ALL
SELECT 'probe', 'no made-up URL could be requested' FROM facts.scan WHERE probe_url IS NULL
UNION ALL
SELECT 'sitemaps', 'the site has no sitemap' WHERE NOT EXISTS (FROM sitemaps)
UNION ALL
SELECT 'sitemaps', min(url) || ' could not be read in full'
FROM sitemaps
WHERE state <> 'read' OR url IN (SELECT sitemap FROM sitemap_flaws WHERE kind IN ('malformed', 'over_limit'))
HAVING count(*) > 0;

CREATE TABLE gaps AS
SELECT subject, reason FROM facts.gaps
UNION ALL
SELECT url, detail FROM sitemaps WHERE state = 'unread'
UNION ALL
SELECT 'the public address', site || if(site_from = 'default', ' stands in for it', ' was read from the ' || site_from)
    || ' and went unchecked; name it with --public-origin'
FROM scan WHERE mode = 'directory' AND site_from <> 'flag'
UNION ALL
SELECT count(*) || if(count(*) = 1, ' URL', ' URLs') || ', such as ' || min(url)[:200], explanation
FROM work.unread
GROUP BY explanation;
