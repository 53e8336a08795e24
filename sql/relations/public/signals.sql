-- A place that says something about a URL.
CREATE TABLE signals AS
SELECT
    url,  -- The URL that it speaks of.
    'sitemap' AS signal,  -- sitemap, blocked, noindex, canonical, or answer for a redirect page or a host's rule.
    sitemap AS source,  -- The URL of the place.
    file,  -- Its file.
    line,  -- Its line.
    'lists it' AS note,  -- What it says.
    NULL::VARCHAR AS written  -- A canonical's address as it is written.
FROM sitemap_entries
WHERE absolute
UNION ALL
SELECT url, 'blocked', origin || '/robots.txt', d.file, line, 'Disallow: ' || value, NULL
FROM directives d JOIN derived.urls USING (url)
WHERE artifact = 'robots.txt'
UNION ALL
SELECT
    url, 'noindex', url, file, line,
    if(artifact = 'meta', 'meta ' || replace(agent, '*', 'robots'), 'X-Robots-Tag') || ': ' || concat_ws(' ', directive, value), NULL
FROM directives
WHERE noindex
UNION ALL
SELECT url, 'canonical', url, file, line, if(artifact = 'html', 'canonical: ', 'Link header: ') || target, written
FROM work.canonicals
UNION ALL
SELECT url, 'answer', url, coalesce(r.file, rewrite_file, a.file), coalesce(r.line, rewrite_line, a.line), answer, NULL
FROM derived.urls JOIN work.answers a USING (url) LEFT JOIN redirects r USING (url)
WHERE coalesce(r.line, a.line) IS NOT NULL OR is_rewritten_to_error_page
