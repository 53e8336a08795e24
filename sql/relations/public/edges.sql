-- One occurrence of a reference.
CREATE VIEW edges AS
SELECT
    source.url AS source,  -- The page, error page or redirect that holds it.
    target.url AS target,  -- The URL that it names, without the fragment.
    target.page AS target_page,  -- The page that the target is a variant of.
    kind,  -- link, asset, canonical, hreflang or redirect.
    fragment,  -- The fragment, without #.
    text,  -- A link's text, an image's alt, or an hreflang code.
    rel,  -- The rel attribute.
    region,  -- main, nav, header, footer, aside or body. For other kinds than link and asset, how it is declared.
    element,  -- The HTML element of a link or asset.
    source.file,  -- The file that holds it.
    line,  -- Its line in that file.
    written,  -- The address as it is written.
    usage  -- How a link or asset is used: link, image, script, style, icon, frame or media.
FROM derived.links
JOIN derived.urls source ON source.id = source_id
JOIN derived.urls target ON target.id = target_id
UNION ALL
SELECT source, target, page, kind, NULL, text, NULL, region, NULL, e.file, line, written, NULL
FROM derived.other_edges e JOIN derived.urls ON url = target
