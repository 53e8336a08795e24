-- A URL of the site that returns a 2xx with HTML, once for all its URL variants.
CREATE TABLE pages AS
SELECT
    u.url,  -- The variant that its canonical names, otherwise the sitemap's, otherwise the one that links use most.
    u.file,  -- Its file in the build directory.
    title,  -- Its <title>.
    description,  -- Its meta description.
    lang,  -- The lang of <html>.
    u.canonical,  -- The first canonical in <head>, otherwise that of the Link header.
    u.noindex,  -- A meta tag or a header keeps it out of the index.
    u.blocked,  -- robots.txt blocks it.
    u.excluded_by IS NULL AS indexable,  -- It is not blocked, has no noindex, and has no canonical but itself.
    coalesce(u.excluded_by, 'indexable') AS state,  -- indexable, or the first reason why not: blocked, noindex or canonicalized.
    u.url IN (SELECT page FROM derived.urls WHERE in_sitemap AND page IS NOT NULL) AS in_sitemap,  -- A sitemap lists one of its variants.
    r.url IS NOT NULL AS reachable,  -- Links, frames, redirects, canonicals or hreflang lead to it from the entry.
    r.depth,  -- Clicks from the entry.
    coalesce(inlinks, 0)::INTEGER AS inlinks,  -- How many other pages link to it, directly or through redirects.
    coalesce(outlinks, 0)::INTEGER AS outlinks,  -- How many distinct internal targets it links to.
    word_count,  -- Words of the main content.
    heading_count,  -- Headings of the main content.
    content_hash,  -- A hash of the main content's text.
    structure_hash,  -- A hash of the main content's headings, paragraphs, lists and the like.
    body_hash,  -- A hash of its bytes.
    u.section,  -- The top-level folder that holds it.
    u.size,  -- Its size in bytes, uncompressed.
    u.stable_url,  -- The variant that fingerprints use, which does not depend on links.
    d.id IN (FROM work.shells) AS shell,  -- It runs a script, and has no heading, no link and under ten words without it.
    script_error[:300] AS script_error,  -- The uncaught error after which it broke down in the browser.
    coalesce(is_blank, false) AS blank,  -- It has no bytes, or none that are text.
    coalesce(has_password, false) AS has_password,  -- It has a password field.
    u.late_line,  -- The line of its first link, canonical or directive past the 2 MB that Googlebot reads.
    d.id IN (FROM work.sparse) AS sparse,  -- It runs a script, and its main content has under ten words.
    symptom || ' in the browser' || coalesce(', where ' || cause[:300], '') AS breakdown,  -- How it stays empty or shows an error screen, and why.
    u.url IN (FROM work.list_pages) AS list_continuation,  -- It is a later page of a paginated list, or the archive of a date.
    u.segment,  -- Its kind: the first entry of the policy's [segments] that matches it, or else the URL shape of the pages with its layout.
    shape AS url_shape,  -- Its path without its language, its numbers and its own name, such as /blog/{n}/*.
    coalesce(has_followed_link, false) AS has_followed_link,  -- A reachable page links to it, and crawlers may follow that link.
    signals_by_script,  -- Its scripts change its title, meta tags, canonical, h1 or other signals. NULL if it was not rendered.
    own_hash  -- A hash of the main content's text, structure, ids and number of links, without the menus in it. NULL before schema version 3.
FROM derived.sources s
JOIN derived.urls u ON u.id = source_id
JOIN facts.documents d ON d.id = s.document_id
LEFT JOIN reached r ON r.url = u.url
LEFT JOIN work.inbound ON inbound.id = u.id
LEFT JOIN work.outbound ON outbound.id = u.id
JOIN (SELECT id, shape FROM work.page_paths) paths ON paths.id = u.id
LEFT JOIN work.scripted ON scripted.document_id = d.id
LEFT JOIN work.breakdowns b ON b.document_id = d.id AND symptom IS NOT NULL AND NOT is_unverified
ORDER BY u.url
