"""Reads every fact out of one HTML page."""

import copy
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from turbohtml import Element, XPath, parse_fragment

from crawlcontract.model.records import (
    NO_SELECTORS,
    Declaration,
    Directive,
    Document,
    Extract,
    JsonLd,
    Meta,
    Reference,
    Selector,
    Selectors,
    Summary,
)
from crawlcontract.read import content, values
from crawlcontract.read.breadcrumbs import breadcrumb_references
from crawlcontract.read.declarations import link_declarations
from crawlcontract.read.headings import read_headings
from crawlcontract.read.layout import layout_of
from crawlcontract.read.moved_anchors import moved_anchors
from crawlcontract.read.references import read_references, regions_of, social_references, style_references
from crawlcontract.read.signs import read_signs
from crawlcontract.read.tree import Tree, empty_templates, parse_page, text_of

_GATHERED = frozenset(("base", "title", "meta", "link", "script", "noscript", "input", "style"))
_META_KEYS = ("name", "property", "http-equiv", "itemprop")
# A meta tag may address any crawler by its name, so its content tells as much as that name does.
_CRAWLER_NAME = re.compile("bot|spider|slurp|yandex")
_RESTRICTION = re.compile(r"(?:^|,)\s*+(?:noindex|nofollow|none|unavailable_after)\s*+(?:$|[,:])", re.I)
_SKELETON = re.compile(rb"<\0?(?:!\0?d\0?o\0?c|h\0?t\0?m\0?l|t\0?i\0?t\0?l\0?e)", re.I)
_compiled = cache(XPath)


class _Noscript(NamedTuple):
    """What a `<noscript>` holds, with lines counted from its own."""

    references: list[Reference]
    anchors: list[str]
    metas: list[Meta]


def read_html(body: bytes, content_type: str | None = None, selectors: Selectors = NO_SELECTORS) -> Document:
    tree = parse_page(body, content_type)
    root, line_of = tree.root, tree.line_of
    tags: dict[str, list[Element]] = defaultdict(list)
    for element in root.iter_elements(_GATHERED):
        tags[element.tag].append(element)
    landmarks = content.landmarks(root)
    regions = regions_of(landmarks)
    references, anchors = read_references(tree, regions), content.anchors_in(root)
    metas = _metas(tree, tags["meta"])
    link_count, obeyed = references.usage.count("link"), list(metas)
    references.add(list(dict.fromkeys(social_references(metas))))
    if tags["style"] or b"url(" in body or b"URL(" in body:
        references.add(list(style_references(tree)))
    for element in tags["noscript"]:
        inner, lines_above = _read_noscript(element.text), (line_of(element) or 1) - 1
        region = regions.get(element, "body")
        references.add(
            [r._replace(line=(r.line or 1) + lines_above, region=region) for r in inner.references]
        )
        anchors += inner.anchors
        metas += [meta._replace(line=(meta.line or 1) + lines_above) for meta in inner.metas]
    jsonld = [JsonLd(script.text, line_of(script)) for script in tags["script"] if _is_jsonld(script)]
    references.add([reference for block in jsonld for reference in breadcrumb_references(block)])
    for anchor, onward in moved_anchors(tree, tags["script"]):
        anchors.append(anchor)
        references.add([onward])
    if _only_moves_on(tags["script"]):
        obeyed = metas

    titles = (text_of(title) for title in tags["title"] if title.closest("svg") is None)
    descriptions = (meta.content for meta in metas if meta[:2] == ("name", "description"))
    base = next((href for base in tags["base"] if (href := base.attr("href")) is not None), None)
    headings = read_headings(tree)
    document = Document(
        summary=Summary(
            format="html",
            body_hash=content.digest(body),
            title=next(titles, None),
            description=next(descriptions, None),
            lang=root.attr("lang"),
            has_skeleton=bool(_SKELETON.search(body)),
            has_base=base is not None,
            link_count=link_count,
            layout=layout_of(next(root.iter_elements("body"), root), content.main_of(landmarks)),
            **read_signs(body, tree, tags, has_heading=bool(headings))._asdict(),
        ),
        references=references,
        base=base,
        anchors=list(dict.fromkeys(anchors)),
        declarations=[*_declared_links(tree, tags["link"], tags["script"]), *_refresh(obeyed)],
        directives=list(_directives(metas)),
        metas=metas,
        headings=headings,
        jsonld=jsonld,
        extracts=list(_extracts(tree, selectors.extracts)),
        segments=[name for name, xpath, _ in selectors.segments if _compiled(xpath)(root)],
        sitemaps=list(_sitemaps(tree, tags["link"])),
    )
    # This comes last, because it edits the tree.
    measured = content.measure(content.main_parts(root, landmarks), landmarks)
    document.summary = document.summary._replace(**measured._asdict())
    return document


@lru_cache(maxsize=32)  # most stand in a template that every page shares
def _read_noscript(markup: str) -> _Noscript:
    tree = Tree(parse_fragment(markup))
    empty_templates(tree.root)
    references = read_references(tree, {}).rows()
    return _Noscript(references, content.anchors_in(tree.root), _metas(tree, tree.root.iter_elements("meta")))


def _metas(tree: Tree, elements: Iterable[Element]) -> list[Meta]:
    metas = []
    for element in elements:
        for key in _META_KEYS:
            if (name := element.attr(key)) is not None:
                metas.append(Meta(key, name.strip().lower(), element.attr("content"), tree.line_of(element)))
        if charset := element.attr("charset"):
            metas.append(Meta("charset", "charset", charset, tree.line_of(element)))
    return metas


def _directives(metas: list[Meta]) -> Iterator[Directive]:
    for attribute, name, written, line in metas:
        if attribute == "name" and written and (_CRAWLER_NAME.search(name) or _RESTRICTION.search(written)):
            yield from values.robots_directives(written, line, "*" if name == "robots" else name)


def _extracts(tree: Tree, selectors: Iterable[Selector]) -> Iterator[Extract]:
    for name, xpath, attribute in selectors:
        for element in _compiled(xpath)(tree.root):  # type: ignore[union-attr]
            assert isinstance(element, Element)
            if attribute:
                value = element.attr(attribute)
            else:
                value = content.visible_text(copy.deepcopy(element)) or text_of(element)
            if value is not None:
                yield Extract(name, value, tree.line_of(element))


def _is_jsonld(script: Element) -> bool:
    return (script.attr("type") or "").strip().lower().startswith("application/ld+json")


def _sitemaps(tree: Tree, links: list[Element]) -> Iterator[Reference]:
    for link in links:
        is_sitemap = "sitemap" in (link.attr("rel") or "").lower().split()
        if is_sitemap and "html" not in (link.attr("type") or "") and (href := link.attr("href")):
            yield Reference(href, "sitemap", "link", tree.line_of(link))


def _declared_links(tree: Tree, links: list[Element], scripts: list[Element]) -> Iterator[Declaration]:
    @cache
    def react_streams() -> bool:
        """A browser has moved the streamed parts, and left the scripts that did it."""
        return bool(tree.root.select(content.STREAMED)) or any('$RC("B:' in one.text for one in scripts)

    for link in links:
        rel, href = (link.attr("rel") or "").lower(), link.attr("href")
        if href is not None and ("canonical" in rel or "alternate" in rel):
            attributes = {name: link.attr(name) or "" for name in link.attrs}
            in_head = link.matches("head > *")
            is_streamed = not in_head and link.matches("body > *, div[hidden] *") and react_streams()
            for declared in link_declarations(attributes, href, tree.line_of(link)):
                yield declared._replace(in_head=in_head or is_streamed, is_streamed=is_streamed)


def _refresh(metas: list[Meta]) -> Iterator[Declaration]:
    """The first valid refresh, which is the one that a browser obeys."""
    for meta in metas:
        if meta[:2] == ("http-equiv", "refresh") and (refresh := values.refresh(meta.content or "")):
            yield Declaration("refresh", refresh[1], meta.line, delay=refresh[0])
            return


def _only_moves_on(scripts: list[Element]) -> bool:
    """Tells a stub whose script and `<noscript>` both redirect from an app that turns away old browsers."""
    return bool(scripts) and all("location" in script.text for script in scripts)
