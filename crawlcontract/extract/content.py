"""A page's landmarks, and the words, headings and shape of its main content."""

import hashlib
import re
from typing import NamedTuple

from lxml import etree

from crawlcontract.extract.tree import Element

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_CHROME = ("nav", "header", "footer", "aside")
_REGION_OF_ROLE = {
    "main": "main",
    "navigation": "nav",
    "banner": "header",
    "contentinfo": "footer",
    "complementary": "aside",
}
_STRUCTURE = (*HEADINGS, "p", "ul", "ol", "dl", "table", "pre", "blockquote", "figure", "img", "form")
_BLOCKS = (
    *_STRUCTURE,
    *_CHROME,
    *("address", "article", "br", "caption", "dd", "details", "dialog", "div", "dt", "fieldset"),
    *("figcaption", "hr", "legend", "li", "main", "option", "section", "summary", "td", "th"),
)
_BLOCK_TEXT = etree.XSLT(
    etree.XML(f"""
    <stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">
      <output method="text" encoding="utf-8"/>
      <template match="{"|".join(tag for tag in _BLOCKS if tag != "img")}">
        <text> </text><apply-templates/><text> </text>
      </template>
      <template match="script|style|title|iframe|noscript"/>
    </stylesheet>""")
)
_ROLES = etree.XPath("/descendant::*/@role", regexp=False)
_KANA_AND_HAN = re.compile(
    "[\u3041-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af]"
)
_FULL_WIDTH_PUNCTUATION = re.compile("[\u3001-\u303f\uff01-\uff0f\uff1a-\uff1f]")


class Content(NamedTuple):
    word_count: int
    heading_count: int
    content_hash: str
    structure_hash: str


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def landmarks(root: Element) -> list[tuple[Element, str]]:
    """Each element that opens a region, with that region's name, outer ones first."""
    found = [(element, str(element.tag)) for element in root.iter("main", *_CHROME)]
    found += [(role.getparent(), _REGION_OF_ROLE[role]) for role in _ROLES(root) if role in _REGION_OF_ROLE]
    return sorted(found, key=lambda landmark: sum(1 for _ in landmark[0].iterancestors()))


def visible_text(element: Element) -> str:
    """The text that a reader sees, with a space at the edges of each block."""
    return str(_BLOCK_TEXT(element))


def measure(root: Element, regions: list[tuple[Element, str]]) -> Content:
    """Comes last, because it cuts the page's chrome out of the tree."""
    mains = (element for element, region in regions if region == "main" and "hidden" not in element.attrib)
    main = next(mains, root)
    if main is root:
        for chrome in list(root.iter(*_CHROME)):
            chrome.clear(keep_tail=True)
    words = visible_text(main).split()
    text, word_count = " ".join(words), len(words)
    if not text.isascii() and _KANA_AND_HAN.search(text):
        word_count = len(_KANA_AND_HAN.sub(" x ", _FULL_WIDTH_PUNCTUATION.sub(" ", text)).split())
    tags = [str(element.tag) for element in main.iter(*_STRUCTURE)]
    heading_count = sum(map(tags.count, HEADINGS))
    return Content(word_count, heading_count, digest(text.encode()), digest(" ".join(tags).encode()))
