"""Reads every fact out of one HTML body."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lxml import etree

from crawlcontract.extract import content, values
from crawlcontract.extract.declarations import link_declarations
from crawlcontract.extract.records import Declaration, Directive, Document, Selector, Summary
from crawlcontract.extract.references import Resolver, read_links
from crawlcontract.extract.tree import Element, Tree, parse_html, text_of
from crawlcontract.site import Site

_IDS = etree.XPath("/descendant::*/@id", smart_strings=False, regexp=False)
_A_NAMES = etree.XPath("/descendant::a/@name", smart_strings=False, regexp=False)
_CRAWLER_NAME = re.compile("bot|spider|slurp|yandex")
_compiled = cache(etree.XPath)


@dataclass(frozen=True)
class Extractor:
    site: Site
    agent: str = "googlebot"
    selectors: tuple[Selector, ...] = ()

    def read(self, body: bytes, url: str, content_type: str | None = None) -> Document:
        """`url` is what the document's relative references resolve against."""
        tree = parse_html(body, content_type)
        root, line_of = tree.root, tree.line_of
        tags: dict[object, list[Element]] = {tag: [] for tag in ("base", "title", "meta", "link", "script")}
        headings = []
        for element in root.iter(*map(str, tags), *content.HEADINGS):
            if element.tag in tags:
                tags[element.tag].append(element)
            else:
                headings.append((int(str(element.tag)[1]), text_of(element), line_of(element)))

        base = next((base.get("href") for base in tags["base"] if "href" in base.attrib), None)
        resolver = Resolver.of(self.site, url, base)
        landmarks = content.landmarks(root)
        links = read_links(tree, resolver, landmarks)
        anchors = list(dict.fromkeys(_IDS(root) + _A_NAMES(root)))
        declarations = [*_declared_links(tree, tags["link"], resolver), *_refresh(tree, tags, resolver)]
        directives = list(self._directives(tree, tags["meta"]))
        extracts = list(self._extracts(tree))
        jsonld = [
            (script.text or "", line_of(script))
            for script in tags["script"]
            if script.get("type", "").strip().lower().startswith("application/ld+json")
        ]
        sitemaps = [
            (target, line_of(link))
            for link in tags["link"]
            if "sitemap" in link.get("rel", "").lower().split()
            and "html" not in link.get("type", "")
            and (target := resolver[link.get("href", "")][0])
        ]
        titles = (text_of(title) for title in tags["title"] if next(title.iterancestors("svg"), None) is None)
        descriptions = (meta.get("content") for meta in tags["meta"] if _name(meta) == "description")
        summary = Summary(
            title=next(titles, None),
            description=next(descriptions, None),
            lang=root.get("lang"),
            has_skeleton=tree.has_skeleton(),
            body_hash=content.digest(body),
            **content.measure(root, landmarks)._asdict(),
        )
        return Document(
            summary, links, anchors, declarations, directives, headings, jsonld, extracts, sitemaps
        )

    def _directives(self, tree: Tree, metas: list[Element]) -> Iterator[Directive]:
        for meta in metas:
            name = _name(meta)
            if name == self.agent or _CRAWLER_NAME.search(name):
                agent = "*" if name == "robots" else name
                yield from values.robots_directives(meta.get("content", ""), tree.line_of(meta), agent)

    def _extracts(self, tree: Tree) -> Iterator[tuple[str, str, int | None]]:
        for name, xpath, attribute in self.selectors:
            for element in _compiled(xpath)(tree.root):
                if attribute:
                    value = element.get(attribute)
                else:
                    value = " ".join(content.visible_text(element).split()) or text_of(element)
                if value is not None:
                    yield name, value, tree.line_of(element)


def _name(meta: Element) -> str:
    return meta.get("name", "").strip().lower()


def _declared_links(tree: Tree, links: list[Element], resolver: Resolver) -> Iterator[Declaration]:
    head = set(tree.head_elements())
    for link in links:
        if (href := link.get("href")) is not None and next(link.iterancestors("noscript"), None) is None:
            yield from link_declarations(
                dict(link.attrib), resolver[href][0], tree.line_of(link), link in head
            )


def _refresh(tree: Tree, tags: dict[object, list[Element]], resolver: Resolver) -> Iterator[Declaration]:
    """The first valid refresh, which is the one that a browser obeys."""
    for meta in tags["meta"]:
        if meta.get("http-equiv", "").strip().lower() != "refresh":
            continue
        if next(meta.iterancestors("noscript"), None) is not None and not _only_moves_on(tags["script"]):
            continue
        if refresh := values.refresh(meta.get("content", "")):
            yield Declaration("refresh", resolver[refresh[1]][0], tree.line_of(meta), delay=refresh[0])
            return


def _only_moves_on(scripts: list[Element]) -> bool:
    """Tells a stub whose script and `<noscript>` both redirect from an app that turns away old browsers."""
    return bool(scripts) and all("location" in (script.text or "") for script in scripts)
