-- Something that an indexable page gives search engines, or a directive that takes something from them.
CREATE VIEW page_signals AS
WITH mislabelled AS (
    -- Its lang is that of a translation, by the page's own alternates.
    SELECT url FROM hreflang JOIN pages USING (url)
    WHERE regexp_extract(lower(code), $LANGUAGE) = regexp_extract(lower(lang), $LANGUAGE)
      AND url IN (SELECT url FROM hreflang WHERE target_page = url AND lower(code) <> 'x-default')
    GROUP BY url HAVING NOT bool_or(target_page IS NOT DISTINCT FROM url)
), worded AS (
    SELECT url, 'title' AS signal, title AS wording FROM pages WHERE trim(title) <> ''
    UNION ALL SELECT url, 'description', description FROM pages WHERE trim(description) <> ''
    UNION ALL SELECT url, 'h1', string_agg(text, ' ' ORDER BY position) FROM headings WHERE level = 1 AND text <> '' GROUP BY url
), stated AS (
    SELECT *, count(*) OVER (PARTITION BY signal, wording) AS sharers FROM worded SEMI JOIN (FROM pages WHERE indexable) USING (url)
    UNION ALL BY NAME
    SELECT url, 'lang' AS signal, 'a `lang` that names the right language' AS what
    FROM pages ANTI JOIN mislabelled USING (url) WHERE trim(lang) <> ''
    UNION ALL BY NAME
    SELECT url, 'canonical' AS signal, artifact AS origin FROM canonicals WHERE trim(written) IS DISTINCT FROM ''
    UNION ALL BY NAME
    SELECT url, 'alternates' AS signal, 'the hreflang alternates' AS what, arg_min(artifact, (artifact <> 'html', artifact)) AS origin
    FROM hreflang WHERE target_page IS DISTINCT FROM url GROUP BY url
    UNION ALL BY NAME
    SELECT DISTINCT url, replace(name, ':url', '') AS signal, 'metas' AS origin
    FROM metas WHERE name IN ('viewport', 'og:image', 'og:image:url') AND trim(content) <> ''
    UNION ALL BY NAME
    SELECT url, 'followed-link' AS signal, 'the last inbound link that is reachable and has no nofollow' AS what, 'links' AS origin
    FROM pages WHERE has_followed_link
    UNION ALL BY NAME
    FROM derived.jsonld_signals
    UNION ALL BY NAME
    SELECT DISTINCT url, 'extract:' || name AS signal, 'the extract `' || name || '`' AS what, signal AS origin FROM extracts WHERE trim(value) <> ''
    UNION ALL BY NAME
    SELECT
        url, CASE WHEN directive = 'max-snippet' AND value = '0' THEN 'nosnippet' ELSE directive END AS signal, true AS restricts,
        replace(artifact, 'meta', 'html') AS origin, file, line
    FROM directives WHERE signal IN ('nofollow', 'nosnippet', 'noarchive', 'noimageindex')
    QUALIFY row_number() OVER (PARTITION BY url, signal ORDER BY artifact = 'header', line, file) = 1
)
SELECT
    url,  -- The page.
    signal,  -- title, description, h1, lang, canonical, alternates, viewport, og:image or followed-link; a JSON-LD type such as Product, or its property such as Product.offers; extract:NAME; or the directive nofollow, nosnippet, noarchive or noimageindex.
    coalesce(restricts, false) AS restricts,  -- It is such a directive, so that gaining it is the loss.
    coalesce(what, '`' || signal || '`') AS what,  -- Its name in a message.
    part_of,  -- The signal that it cannot outlast, as a property cannot outlast its type.
    wording,  -- Its text, where no other page should have the same.
    sharers,  -- How many indexable pages have that text.
    coalesce(origin, 'html') AS origin,  -- Where a scan finds it: html, metas, header, sitemap, links or extract:NAME.
    file,  -- The file that holds a directive.
    line  -- Its line there.
FROM stated SEMI JOIN (FROM pages WHERE indexable) USING (url)
