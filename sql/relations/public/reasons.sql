-- What each code in urls.reason, links.skipped and links.problem means.
CREATE VIEW reasons AS
SELECT
    code,  -- The code.
    meaning,  -- Its meaning in words.
    counts_as,  -- unvisited or failed, if such a URL makes the scan incomplete.
    gap  -- What the report says of such URLs, if it lists them as not evaluated.
FROM (VALUES
    ('external_origin', 'on another site', NULL, NULL),
    ('twin_origin', 'on the http or www form of this site', NULL, NULL),
    ('outside_base_path', 'outside the base path', NULL, NULL),
    ('outside_path_prefix', 'outside --path-prefix', NULL, NULL),
    ('excluded', 'matches --exclude', NULL, NULL),
    ('cdn_cgi', 'a path that Cloudflare handles', NULL, NULL),
    ('non_http_scheme', 'not a web address', NULL, NULL),
    ('invalid_url', 'not a valid URL', NULL, NULL),
    ('private_address', 'at a private address', NULL, NULL),
    ('secret', 'contains one of your secrets', NULL, NULL),
    ('robots', 'blocked by robots.txt', NULL, 'loaded or redirected to, but blocked by robots.txt; see --ignore-robots'),
    ('robots_crawler', 'blocked for crawlcontract by robots.txt', 'unvisited', 'blocked for crawlcontract by robots.txt; see --ignore-robots'),
    ('max_pages', 'beyond --max-pages', 'unvisited', 'beyond --max-pages'),
    ('max_depth', 'beyond --max-depth', 'unvisited', 'beyond --max-depth'),
    ('max_hops', 'too far along a redirect chain', NULL, NULL),
    ('max_length', 'too long to request', 'unvisited', 'too long to request'),
    ('no_assets', 'left out by --no-assets', NULL, NULL),
    ('nofollow', 'behind two nofollow links', NULL, 'reached only through two nofollow links in a row'),
    ('session', 'may sign out or change the account', NULL, 'not requested, since it may sign out or change the account'),
    ('unmodelled', 'handled by a proxy or a function', NULL, 'answered by a proxy, a function or another server, which a directory scan cannot ask'),
    ('github_page', 'one of GitHub''s own pages', NULL, 'outside the repository''s files, on one of GitHub''s own pages or another branch'),
    ('submodule', 'inside a submodule', NULL, 'inside a submodule'),
    ('failed', 'could not be read', 'failed', 'requested, but not read'),
    ('needs_javascript', 'needs JavaScript', NULL, NULL),
    ('script_route', 'a route or a state in the fragment', NULL, NULL),
    ('http_status', 'error status', NULL, NULL),
    ('missing_fragment', 'missing anchor', NULL, NULL),
    ('network_error', 'no response', NULL, NULL),
    ('given_up', 'the server was down', NULL, NULL),
    ('timeout', 'timed out', NULL, NULL),
    ('tls_error', 'TLS error', NULL, NULL),
    ('parsing_error', 'unreadable', NULL, NULL),
    ('too_many_redirects', 'too many redirects', NULL, NULL)
) AS reasons(code, meaning, counts_as, gap)
