-- What each code in urls.reason, links.skipped and links.problem means.
CREATE VIEW reasons AS
SELECT
    code,  -- The code.
    meaning  -- Its meaning in words.
FROM (VALUES
    ('external_origin', 'on another site'),
    ('twin_origin', 'on the http or www form of this site'),
    ('outside_base_path', 'outside the base path'),
    ('outside_path_prefix', 'outside --path-prefix'),
    ('excluded', 'matches --exclude'),
    ('cdn_cgi', 'a path that Cloudflare handles'),
    ('non_http_scheme', 'not a web address'),
    ('invalid_url', 'not a valid URL'),
    ('private_address', 'at a private address'),
    ('secret', 'contains one of your secrets'),
    ('robots', 'blocked by robots.txt'),
    ('robots_crawler', 'blocked for crawlcontract by robots.txt'),
    ('max_pages', 'beyond --max-pages'),
    ('max_depth', 'beyond --max-depth'),
    ('max_hops', 'too far along a redirect chain'),
    ('max_length', 'too long to request'),
    ('no_assets', 'left out by --no-assets'),
    ('nofollow', 'behind two nofollow links'),
    ('session', 'may sign out or change the account'),
    ('unmodelled', 'handled by a proxy or a function'),
    ('failed', 'could not be read'),
    ('needs_javascript', 'needs JavaScript'),
    ('script_route', 'a route or a state in the fragment'),
    ('http_status', 'error status'),
    ('missing_fragment', 'missing anchor'),
    ('network_error', 'no response'),
    ('timeout', 'timed out'),
    ('tls_error', 'TLS error'),
    ('parsing_error', 'unreadable'),
    ('too_many_redirects', 'too many redirects')
) AS reasons(code, meaning)
