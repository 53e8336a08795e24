"""A page's landmarks, and the words, headings and shape of its main content."""

import hashlib
import re
from typing import NamedTuple
from zlib import crc32

from turbohtml import Element, Text, XPath

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_CHROME = ("nav", "header", "footer", "aside")
_REGION_OF_ROLE = {
    "main": "main",
    "navigation": "nav",
    "banner": "header",
    "contentinfo": "footer",
    "complementary": "aside",
}
# React streams the late parts of a page after it, and a script moves them into place.
STREAMED = 'div[hidden][id^="S:"]'
_LANDMARKS = ",".join(("main", *_CHROME, "[role]", STREAMED))
_STRUCTURE = frozenset(
    (*HEADINGS, "p", "ul", "ol", "dl", "table", "pre", "blockquote", "figure", "img", "form")
)
_UNSEEN = frozenset(("script", "style", "title", "iframe", "noscript"))
_BLOCKS = (_STRUCTURE - {"img"}).union(
    _CHROME,
    "address article br caption dd details dialog div dt fieldset figcaption hr legend li main".split(),
    "option section summary td th".split(),
)
_KANA_AND_HAN = re.compile(
    "([\u3041-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af])"
)
_FULL_WIDTH_PUNCTUATION = re.compile("[\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f]")
_ANCHORS = XPath("descendant-or-self::*/@id"), XPath("descendant::a/@name")
_SAMPLED_LETTERS = 1_000
_SAMPLED_PHRASES = 16


class Landmark(NamedTuple):
    element: Element
    region: str


class Content(NamedTuple):
    word_count: int
    heading_count: int
    content_hash: str
    structure_hash: str
    own_hash: str
    phrase_hashes: str


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def landmarks(root: Element) -> list[Landmark]:
    """Each element that opens a region, outer ones first."""
    found = []
    for element in root.select(_LANDMARKS):
        region = _REGION_OF_ROLE.get(element.attr("role") or "") or element.tag
        if region == "main" or region in _CHROME:
            found.append(Landmark(element, region))
        elif element.matches(STREAMED):
            found.append(Landmark(element, "main"))
    return found


def anchors_in(element: Element) -> list[str]:
    return [name for find in _ANCHORS for name in find(element)]  # type: ignore[misc, union-attr]


def visible_text(element: Element) -> str:
    """The text that a reader sees, with one space between words and between blocks. It edits the element."""
    for unseen in list(element.iter_elements(_UNSEEN, include_self=True)):
        unseen.clear()
    for block in list(element.iter_elements(_BLOCKS)):
        block.insert_before(Text(" "))
        block.insert_after(Text(" "))
    return " ".join(element.text.split())


def spaced(text: str) -> str:
    """Chinese and Japanese have no spaces, so each of their characters is set apart as a word."""
    if text.isascii() or not _KANA_AND_HAN.search(text):
        return text
    return " ".join(" ".join(_KANA_AND_HAN.split(_FULL_WIDTH_PUNCTUATION.sub(" ", text))).split())


def count_words(text: str) -> int:
    return spaced(text).count(" ") + 1 if text else 0


def _phrase_hashes(text: str) -> str:
    """The smallest hashes of its first runs of three words. Two versions of a text share most of them."""
    words = spaced(text[:_SAMPLED_LETTERS]).encode(errors="replace").split()
    phrases = set(map(crc32, words[2:], map(crc32, words[1:], map(crc32, words), strict=False), strict=False))
    return " ".join(map(str, sorted(phrases)[:_SAMPLED_PHRASES]))


def main_of(regions: list[Landmark]) -> Element | None:
    return next((one for one, region in regions if region == "main" and one.attr("hidden") is None), None)


def main_parts(root: Element, regions: list[Landmark]) -> list[Element]:
    """The elements that hold the main content. Without a <main>, it cuts the rest out of the tree."""
    main = main_of(regions)
    if main is None:
        for chrome in list(root.iter_elements(_CHROME)):
            chrome.clear()
        return [root]
    streamed = (one for one, region in regions if region == "main" and one.matches(STREAMED))
    return [main, *(one for one in streamed if main not in one.ancestors)]


def measure(parts: list[Element], regions: list[Landmark]) -> Content:
    """It edits the tree."""
    tags = _structure(parts)
    text = " ".join(filter(None, map(visible_text, parts)))
    own_text, own_tags = text, tags
    # Some themes put the site's menu inside <main>.
    holders = set(parts)
    if menus := [one for one, region in regions if region == "nav" and not holders.isdisjoint(one.ancestors)]:
        for menu in menus:
            menu.clear()
        own_text, own_tags = " ".join(" ".join(part.text for part in parts).split()), _structure(parts)
    links_and_ids = [(len(list(part.iter_elements("a"))), anchors_in(part)) for part in parts]
    return Content(
        word_count=count_words(text),
        heading_count=sum(map(tags.count, HEADINGS)),
        content_hash=digest(text.encode(errors="replace")),
        structure_hash=digest(" ".join(tags).encode()),
        own_hash=digest(f"{own_text}{' '.join(own_tags)}{links_and_ids}".encode(errors="replace")),
        phrase_hashes=_phrase_hashes(own_text),
    )


def _structure(parts: list[Element]) -> list[str]:
    return [element.tag for part in parts for element in part.iter_elements(_STRUCTURE, include_self=True)]
