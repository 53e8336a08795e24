"""The links and assets of an HTML tree, as they are written."""

import re
from collections.abc import Iterator, Mapping
from itertools import repeat
from operator import attrgetter

from turbohtml import Element

from crawlcontract.model.exchange import media_type
from crawlcontract.model.records import Meta, Reference, References
from crawlcontract.read.content import Landmark
from crawlcontract.read.css import css_references
from crawlcontract.read.tree import Tree
from crawlcontract.read.values import is_inline, srcset_urls

_LINKS = frozenset(("a", "area"))
_WITH_LANGUAGE = "a[hreflang], a[lang]"
_UNANNOUNCED = '[aria-hidden="true" i], [hidden]'  # a screen reader passes over all that these hold
_LAZY = {"data-src": "image", "data-srcset": "image"}
# A lazy loader fills in such a value, or draws the image itself.
_PLACEHOLDER = re.compile(r"[{}]|^/?holder\.js/")
# By element, each attribute that names an asset, and how that asset is used.
_ASSET_ATTRIBUTES = {
    "img": {"src": "image", "srcset": "image", **_LAZY},
    "source": {"src": "media", "srcset": "image", "data-srcset": "image"},
    "script": {"src": "script"},
    "iframe": {"src": "frame", "data-src": "frame"},
    "frame": {"src": "frame"},
    "video": {"src": "media", "poster": "image"},
    "audio": {"src": "media"},
    "track": {"src": "media"},
    "embed": {"src": "media"},
    "object": {"data": "media"},
    "input": {"src": "image"},
    "image": {"href": "image", "xlink:href": "image"},
    "use": {"href": "image", "xlink:href": "image"},
}
_USAGE_OF_REL = {
    "stylesheet": "style",
    "modulepreload": "script",
    "icon": "icon",
    "apple-touch-icon": "icon",
    "apple-touch-icon-precomposed": "icon",
    "mask-icon": "icon",
    "manifest": "manifest",
    "next": "next",
    "prev": "next",
    "previous": "next",
}
_PRELOADED = {"script", "style", "image", "font"}
_FEED_TYPES = {"application/rss+xml", "application/atom+xml", "application/feed+json"}
_USAGE_OF_META = {
    "og:url": "og_url",
    **dict.fromkeys(
        ("og:image", "og:image:url", "og:image:secure_url", "twitter:image", "twitter:image:src"), "social"
    ),
}
_ASSETS = frozenset((*_ASSET_ATTRIBUTES, "link"))
_PLACED = _LINKS | _ASSETS | {"noscript"}


def regions_of(landmarks: list[Landmark]) -> dict[Element, str]:
    """The region of each element that can hold a reference, unless that region is the plain body."""
    regions: dict[Element, str] = {}
    for element, region in landmarks:
        regions.update(zip(element.iter_elements(_PLACED, include_self=True), repeat(region)))
    return regions


def read_references(tree: Tree, regions: Mapping[Element, str]) -> References:
    references = _links(tree, regions)
    references.add(
        [
            Reference(
                written=written,
                usage=usage,
                element=element.tag,
                line=tree.line_of(element),
                text=_alt(element),
                rel=element.attr("rel"),
                region=regions.get(element, "body"),
            )
            for element in tree.root.iter_elements(_ASSETS)
            for written, usage in _assets_of(element)
            if not is_inline(written)
        ]
    )
    return references


def social_references(metas: list[Meta]) -> list[Reference]:
    return [
        Reference(meta.content, _USAGE_OF_META[meta.name], "meta", meta.line, rel=meta.name)
        for meta in metas
        if meta.name in _USAGE_OF_META and meta.content and not is_inline(meta.content)
    ]


def style_references(tree: Tree) -> Iterator[Reference]:
    """What `<style>` elements and `style` attributes name."""
    for element in tree.root.select('style, [style*="url(" i]'):
        sheets = [element.text if element.tag == "style" else "", element.attr("style") or ""]
        for reference in (one for sheet in sheets for one in css_references(sheet)):
            yield reference._replace(line=(tree.line_of(element) or 1) + (reference.line or 1) - 1)


def _links(tree: Tree, regions: Mapping[Element, str]) -> References:
    """Works a column at a time, which keeps the hottest loops of a scan inside C."""
    links = list(tree.root.iter_elements(_LINKS))
    hrefs = list(map(Element.attr, links, repeat("href")))
    if None in hrefs or len(set(map(tree.position_of, links))) < len(links):
        links, hrefs = _real_links(tree, links)
    texts = map(" ".join, map(str.split, map(attrgetter("text"), links)))
    languages = {one: one.attr("hreflang") or one.attr("lang") for one in tree.root.select(_WITH_LANGUAGE)}
    return References(
        written=hrefs,  # type: ignore[arg-type]  # none is None
        usage=["link"] * len(links),
        element=list(map(attrgetter("tag"), links)),
        line=list(map(tree.line_of, links)),
        text=[text or _label(link) for text, link in zip(texts, links, strict=True)],
        rel=list(map(Element.attr, links, repeat("rel"))),
        region=list(map(regions.get, links, repeat("body"))),
        lang=list(map(languages.get, links)) if languages else [None] * len(links),
    )


def _real_links(tree: Tree, links: list[Element]) -> tuple[list[Element], list[str | None]]:
    """Those that have an address, and are no copy of an unclosed one."""
    first: dict[object, tuple[Element, str]] = {}
    for link in links:
        if (href := link.attr("href", link.attr("xlink:href"))) is not None:
            first.setdefault(tree.position_of(link), (link, href))
    return [link for link, _ in first.values()], [href for _, href in first.values()]


def _label(link: Element) -> str | None:
    """What stands in for the text of a link that has none. None for one that needs none."""
    labels = (inner.attr("alt") or inner.attr("aria-label") for inner in link.select("[alt], [aria-label]"))
    name = link.attr("aria-label") or next(filter(None, labels), None) or link.attr("title")
    label = " ".join((name or link.attr("alt") or link.attr("aria-labelledby") or "").split())
    return label if label or link.closest(_UNANNOUNCED) is None else None


def _alt(element: Element) -> str | None:
    """An image that is marked as a decoration in another way has an empty one."""
    alt = element.attr("alt")
    if alt is not None or element.tag != "img":
        return alt
    is_decoration = (
        element.attr("role") in ("presentation", "none") or element.closest(_UNANNOUNCED) is not None
    )
    return element.attr("aria-label") or element.attr("aria-labelledby") or ("" if is_decoration else None)


def _assets_of(element: Element) -> Iterator[tuple[str, str]]:
    tag = element.tag
    if tag == "link":
        if usage := _usage_of_link(element):
            yield element.attr("href") or "", usage
        return
    for attribute, usage in _ASSET_ATTRIBUTES[tag].items():
        value = element.attr(attribute)
        if value and not (attribute.startswith("data-") and _PLACEHOLDER.search(value)):
            for written in srcset_urls(value) if attribute.endswith("srcset") else [value]:
                yield written, usage


def _usage_of_link(link: Element) -> str | None:
    rels = (link.attr("rel") or "").lower().split()
    if "preload" in rels and link.attr("as") in _PRELOADED:
        return link.attr("as")
    if "alternate" in rels and media_type(link.attr("type")) in _FEED_TYPES:
        return "feed"
    return next((_USAGE_OF_REL[rel] for rel in rels if rel in _USAGE_OF_REL), None)
