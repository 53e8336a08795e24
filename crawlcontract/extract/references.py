"""The links and assets of one document."""

from collections.abc import Iterator
from functools import lru_cache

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


@lru_cache(maxsize=8)
def _resolved_in(site: Site, folder: str) -> dict[str, tuple[str | None, str | None]]:
    """Pages of one folder repeat most of their references, and are read one after another."""
    return {}


class Resolver:
    """Resolves the references of one document."""

    def __init__(self, site: Site, url: str, base_href: str | None) -> None:
        base = urls.resolve(base_href, url) if base_href else None
        if base and not urls.is_http(base):
            base = None
        self._site = site
        self._base = site.to_public(base) if base else url
        self._itself = self._base if base else None
        self._cache = _resolved_in(site, urls.folder_of(self._base))
        if len(self._cache) > 50_000:
            self._cache.clear()

    def __call__(self, reference: str) -> tuple[str | None, str | None]:
        """The target, which is None for the document itself, and the fragment."""
        if known := self._cache.get(reference):
            return known
        address, fragment = urls.split_fragment(reference)
        if not address:
            return self._itself, fragment
        if address[0] == "?":  # depends on the document, not only on its folder
            return self._site.resolve(address, self._base), fragment
        if address not in self._cache:
            target = "data:" if address.startswith("data:") else self._site.resolve(address, self._base)
            self._cache[address] = target, None
        resolved = self._cache[reference] = self._cache[address][0], fragment
        return resolved


def read_links(tree: Tree, resolve: Resolver, landmarks: list[tuple[Element, str]]) -> Links:
    elements = list(tree.root.iter(*_LINKS, *_ASSET_ATTRIBUTES))
    region_of: dict[Element, str] = {}
    for landmark, region in landmarks:
        region_of.update(dict.fromkeys(landmark.iter(*_LINKS, *_ASSET_ATTRIBUTES), region))

    rows: list[tuple[str | None, str, str, str | None, str | None, str | None, str, int | None]] = []
    line_of = tree.line_of
    for element in elements:
        tag, rel, region = str(element.tag), element.get("rel"), region_of.get(element, "body")
        if tag not in _LINKS:
            for reference in _asset_references(element, tag):
                target = resolve(reference)[0]
                if target and target != "data:":
                    rows.append(
                        (target, "asset", tag, None, element.get("alt"), rel, region, line_of(element))
                    )
        elif (href := element.get("href")) is not None:
            target, fragment = resolve(href)
            text = (text_of(element) or _label(element))[:_TEXT_LENGTH]
            rows.append((target, "link", tag, fragment, text, rel, region, line_of(element)))
    return Links(*([list(column) for column in zip(*rows, strict=True)] or [[] for _ in Links._fields]))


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
