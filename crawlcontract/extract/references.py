"""The links and assets of one document."""

import sys
import threading
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from operator import attrgetter

from crawlcontract import urls
from crawlcontract.extract.records import Links
from crawlcontract.extract.tree import Element, Tree, text_of
from crawlcontract.extract.values import srcset_urls
from crawlcontract.site import Site

_LINKS = ("a", "area")
_ASSET_ATTRIBUTES = {
    "img": ("src", "srcset"),
    "source": ("src", "srcset"),
    "script": ("src",),
    "link": ("href",),
    "iframe": ("src",),
    "frame": ("src",),
    "video": ("src", "poster"),
    "audio": ("src",),
    "track": ("src",),
    "embed": ("src",),
    "object": ("data",),
    "input": ("src",),
    "image": ("href", "xlink:href"),
    "use": ("href", "xlink:href"),
}
_ASSET_RELS = {
    "stylesheet",
    "icon",
    "apple-touch-icon",
    "apple-touch-icon-precomposed",
    "mask-icon",
    "modulepreload",
}
_PRELOADED = {"script", "style", "image"}
_TEXT_LENGTH = 200
_REMEMBERED = 50_000


# The target, which is None for the document itself, and the fragment.
Resolved = tuple[str | None, str | None]


class Resolver(dict[str, Resolved]):
    """Resolves a reference when it is first looked up. Pages of one folder repeat most of theirs."""

    def __init__(self, site: Site, folder: str) -> None:
        self._site, self._folder = site, folder
        self._root = urls.split_origin(folder)[0] + "/"
        self._document = folder
        self._itself: str | None = None

    @staticmethod
    def of(site: Site, url: str, base_href: str | None) -> "Resolver":
        base = site.resolve(base_href, url) if base_href else ""
        if urls.is_http(base) and site.scope(base) != "invalid_url":
            resolver = Resolver(site, urls.folder_of(base))
            resolver._document = resolver._itself = base
            return resolver
        resolver = _shared(site, urls.folder_of(url), threading.get_ident())
        resolver._document = url
        if len(resolver) > _REMEMBERED:
            resolver.clear()
        return resolver

    def __missing__(self, reference: str) -> Resolved:
        address, fragment = urls.split_fragment(reference)
        if not address:
            target = self._itself
        elif address[0] == "?":  # depends on the document, not only on its folder
            return self._site.resolve(address, self._document), fragment
        elif address.startswith("data:"):
            return "data:", None
        else:
            target = _target(self._site, address, self._root if address[0] == "/" else self._folder)
        self[reference] = target, fragment
        return target, fragment


@lru_cache(maxsize=8)
def _shared(site: Site, folder: str, thread: int) -> Resolver:
    return Resolver(site, folder)


_target = lru_cache(maxsize=_REMEMBERED)(Site.resolve)


def read_links(tree: Tree, resolver: Resolver, landmarks: list[tuple[Element, str]]) -> Links:
    """Works a column at a time, which keeps the hottest loops of a scan inside C."""
    links = [link for link in tree.root.iter(*_LINKS) if link.get("href") is not None]
    resolved = list(map(resolver.__getitem__, map(Element.get, links, repeat("href"))))  # type: ignore[arg-type]
    targets = [target for target, _ in resolved]
    texts: list[str | None] = [(text_of(link) or _label(link))[:_TEXT_LENGTH] for link in links]
    assets = []
    for element in tree.root.iter(*_ASSET_ATTRIBUTES):
        for reference in _asset_references(element, str(element.tag)):
            if (target := resolver[reference][0]) and target != "data:":
                assets.append(element)
                targets.append(target)
                texts.append(element.get("alt"))
    elements = links + assets
    region_of: dict[Element, str] = {}
    for landmark, region in landmarks:
        region_of.update(dict.fromkeys(landmark.iter(*_LINKS, *_ASSET_ATTRIBUTES), region))
    return Links(
        target=targets,
        kind=["link"] * len(links) + ["asset"] * len(assets),
        element=list(map(sys.intern, map(attrgetter("tag"), elements))),
        fragment=[fragment for _, fragment in resolved] + [None] * len(assets),
        text=texts,
        rel=list(map(Element.get, elements, repeat("rel"))),
        region=list(map(region_of.get, elements, repeat("body"))),
        line=list(map(tree.line_of, elements)),
    )


def _label(link: Element) -> str:
    """What stands in for the text of a link that has none."""
    image = link if link.tag == "area" else next(link.iter("img"), link)
    return " ".join((link.get("aria-label") or image.get("alt") or link.get("title") or "").split())


def _asset_references(element: Element, tag: str) -> Iterator[str]:
    if tag == "link":
        rels = set(element.get("rel", "").lower().split())
        if not (rels & _ASSET_RELS or ("preload" in rels and element.get("as") in _PRELOADED)):
            return
    for attribute in _ASSET_ATTRIBUTES[tag]:
        if value := element.get(attribute):
            yield from srcset_urls(value) if attribute == "srcset" else [value]
