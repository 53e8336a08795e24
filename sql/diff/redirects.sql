-- Each URL variant by which a lost page was known, with its successor if that is clear.
-- `old` and `new` are paths on the site's own origin, and whole URLs on any other.
SELECT DISTINCT
    variant.url, suggestion, if(cause IN ('gone', 'unverified'), 'no clear successor', cause) AS reason,
    if(variant.origin = was.site_origin, variant.url[len(variant.origin) + 1:], variant.url) AS old,
    -- A target that starts with two slashes would name a host.
    if(variant.origin = was.site_origin AND suggestion ^@ (now.site_origin || '/') AND NOT suggestion ^@ (now.site_origin || '//'),
        suggestion[len(now.site_origin) + 1:], suggestion) AS new
FROM candidate.fates() f
JOIN baseline.urls variant ON variant.page = f.url
JOIN candidate.old_urls() o ON o.url = variant.url, baseline.scan was, candidate.scan now
WHERE fate = 'lost' AND NOT allowed AND (variant.url = f.url OR (
    suggestion IS NOT NULL AND (linked OR in_sitemap) AND NOT contains(variant.url, '?')
    AND here NOT IN (SELECT url FROM candidate.urls WHERE outcome IN ('page', 'file'))
))
ORDER BY ALL
