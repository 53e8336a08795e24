-- Advice about the scan that no rule covers.
CREATE TABLE notices AS
SELECT
    count(*) || ' linked or listed URLs lack their folder''s trailing slash. Most hosts redirect those: '
    || 'pass --host to see what yours does.' AS notice  -- The advice.
FROM derived.urls, scan
WHERE scan.host = 'generic' AND (linked OR in_sitemap) AND outcome = 'page'
  AND url = stem AND regexp_matches(file, '/index\.html?$')
HAVING count(*) >= 5
UNION ALL
SELECT 'The site calls itself ' || min(origin) || '. If this is a preview of that, pass it as --public-origin.'
FROM derived.urls, scan
WHERE site_from = 'entry URL' AND outcome = 'outside' AND starts_with(origin, 'http')
  AND (in_sitemap OR url IN (SELECT canonical FROM pages WHERE url = entry_page))
HAVING count(*) > 0
UNION ALL
SELECT 'The extract `' || name || '` matches nothing on any page.'
FROM (SELECT unnest(extracts) AS name FROM scan) ANTI JOIN facts.extracts USING (name)
UNION ALL
SELECT 'No page is in the segment `' || name || '`.' FROM facts.segments WHERE name NOT IN (SELECT segment FROM pages)
UNION ALL
SELECT 'Every page has ' || array_to_string(ignored_directives, ' and ') || ', which --ignore-sitewide-noindex ignores.'
    || if(sitemaps_withheld, ' The site has no sitemap, so none is compared.', '') || ' Do not publish it like this.'
FROM scan WHERE ignored_directives <> []
UNION ALL
SELECT '--ignore-sitewide-noindex ignores no noindex, since ' || min(url) FILTER (NOT noindex) || ' has none. If that page is an exception, pass it to --exclude.'
FROM pages, facts.scan WHERE ignore_sitewide_noindex
HAVING count_if(noindex) > count_if(NOT noindex) AND bool_or(NOT noindex)
UNION ALL
SELECT min(g.file) || ' shows that some of these files may be the sources of a site. If their links are written for its generator,'
    || ' scan the build, and leave them out here, as with --exclude ''repo:/docs/**''.'
FROM facts.generators g JOIN derived.urls source ON starts_with(source.url, g.folder) JOIN derived.other_links ON source_id = source.id
WHERE target_id IN (SELECT id FROM derived.urls WHERE missing AND in_repository UNION ALL SELECT target_id FROM derived.absent_anchors WHERE meaning = 'missing')
  -- A README beside the configuration is seldom one of them.
  AND contains(source.url[len('repo:/') + 1:], '/')
HAVING count(*) > 0
