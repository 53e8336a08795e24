-- One occurrence of a reference.
CREATE VIEW edges AS
SELECT
    source.url AS source,  -- The page, style sheet, feed, sitemap, error page or redirect that holds it.
    target.url AS target,  -- The URL that it names, without the fragment.
    target.page AS target_page,  -- The page that the target is a variant of.
    kind,  -- link, asset, canonical, hreflang, redirect, or mention for a feed item, a line of llms.txt, rel=next, og:url, a breadcrumb or the data that a script fetches.
    fragment,  -- The fragment, without #.
    text,  -- A link's text, an image's alt, or an hreflang code. NULL for a link without text that screen readers pass over.
    rel,  -- The rel attribute.
    region,  -- main, nav, header, footer, aside or body. For other kinds than link and asset, how it is declared.
    element,  -- The HTML element of a link or asset.
    source.file,  -- The file that holds it.
    line,  -- Its line in that file.
    written,  -- The address as it is written.
    usage,  -- link; image, script, style, icon, frame, media, social, feed, css, import, font, manifest, app_icon or sitemap_image for an asset; item, next, og_url, breadcrumb or data for a mention.
    lang AS link_lang  -- A link's hreflang, or else its lang.
FROM derived.links
JOIN derived.urls source ON source.id = source_id
JOIN derived.urls target ON target.id = target_id
UNION ALL
SELECT source, target, page, kind, fragment, text, NULL, region, NULL, e.file, line, written, NULL, NULL
FROM derived.other_edges e JOIN derived.urls ON url = target
