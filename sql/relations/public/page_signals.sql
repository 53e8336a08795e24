-- Something that an indexable page gives search engines, and that a release can lose.
CREATE VIEW page_signals AS
WITH mislabelled AS (
    -- Its lang is that of a translation, by the page's own alternates.
    SELECT url FROM hreflang JOIN pages USING (url)
    WHERE lower(regexp_extract(code, '^[a-zA-Z]+')) = lower(regexp_extract(lang, '^[a-zA-Z]+'))
      AND url IN (SELECT url FROM hreflang WHERE target_page = url AND lower(code) <> 'x-default')
    GROUP BY url HAVING NOT bool_or(target_page IS NOT DISTINCT FROM url)
), stated AS (
    SELECT url, 'title' AS signal, title AS wording FROM pages WHERE trim(title) <> ''
    UNION ALL SELECT url, 'description', description FROM pages WHERE trim(description) <> ''
    UNION ALL SELECT url, 'h1', string_agg(text, ' ' ORDER BY position) FROM headings WHERE level = 1 AND text <> '' GROUP BY url
    UNION ALL BY NAME
    SELECT url, 'lang' AS signal, 'a `lang` that names the right language' AS what
    FROM pages ANTI JOIN mislabelled USING (url) WHERE trim(lang) <> ''
    UNION ALL BY NAME SELECT url, 'canonical' AS signal FROM pages WHERE canonical IS NOT NULL
    UNION ALL BY NAME
    SELECT url, 'alternates' AS signal, 'the hreflang alternates' AS what, CASE WHEN bool_and(artifact = 'sitemap') THEN 'complete' END AS need
    FROM hreflang WHERE target_page IS DISTINCT FROM url GROUP BY url
    UNION ALL BY NAME
    SELECT DISTINCT url, replace(name, ':url', '') AS signal, 'metas' AS need
    FROM metas WHERE name IN ('viewport', 'og:image', 'og:image:url') AND trim(content) <> ''
    UNION ALL BY NAME
    SELECT url, 'followed-link' AS signal, 'the last inbound link that is reachable and has no nofollow' AS what, 'links' AS need FROM pages WHERE has_followed_link
    UNION ALL BY NAME
    SELECT url, signal, true AS is_absence
    FROM (SELECT url, unnest(['nofollow', 'nosnippet', 'noarchive', 'noimageindex']) AS signal FROM pages)
    ANTI JOIN (
        SELECT url, CASE WHEN directive = 'max-snippet' AND value = '0' THEN 'nosnippet' ELSE directive END AS signal FROM directives
    ) USING (url, signal)
    UNION ALL BY NAME
    FROM derived.jsonld_signals
    UNION ALL BY NAME
    SELECT DISTINCT url, 'extract:' || name AS signal, 'the extract `' || name || '`' AS what, signal AS need FROM extracts WHERE trim(value) <> ''
)
SELECT
    url,  -- The page.
    signal,  -- title, description, h1, lang, canonical, alternates, viewport, og:image or followed-link; nofollow, nosnippet, noarchive or noimageindex for the absence of that directive; a JSON-LD type such as Product, or its property such as Product.offers; or extract:NAME.
    part_of,  -- The signal that it cannot outlast, as a property cannot outlast its type.
    wording,  -- Its text, where no other page should have the same.
    CASE WHEN is_absence THEN 'gained `' || signal || '`' ELSE 'lost ' || coalesce(what, 'the `' || signal || '`') END AS loss,  -- Its loss in words.
    need  -- What a scan must have recorded to tell that it is gone.
FROM stated SEMI JOIN (FROM pages WHERE indexable) USING (url)
