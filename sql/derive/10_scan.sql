-- The scan itself: what it covered, and what it did not.
CREATE TABLE scan AS
WITH unread AS (
    SELECT
        count(*) FILTER (reason IN ('max_pages', 'max_depth', 'robots_crawler')) AS unvisited_urls,
        count(*) FILTER (outcome = 'unverified' OR reason = 'failed') AS failed_urls
    FROM derived.urls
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
SELECT count(*) || if(count(*) = 1, ' URL', ' URLs'), CASE reason
    WHEN 'max_pages' THEN 'beyond --max-pages'
    WHEN 'max_depth' THEN 'beyond --max-depth'
    WHEN 'robots_crawler' THEN 'denied to crawlcontract by robots.txt; see --ignore-robots'
    WHEN 'unmodelled' THEN 'answered by a rule or a server that a directory scan cannot follow'
    ELSE 'requested, but not read' END || ', such as ' || min(url)
FROM derived.urls
WHERE reason IN ('max_pages', 'max_depth', 'robots_crawler', 'unmodelled') OR outcome = 'unverified'
GROUP BY reason;

CREATE TABLE notices AS
SELECT count(*) || ' linked or listed URLs lack their folder''s trailing slash. Most hosts redirect those: '
    || 'pass --host to see what yours does.' AS notice
FROM derived.urls, scan
WHERE scan.host = 'generic' AND (linked OR in_sitemap) AND outcome = 'page'
  AND url = stem AND regexp_matches(file, '/index\.html?$')
HAVING count(*) >= 5;
