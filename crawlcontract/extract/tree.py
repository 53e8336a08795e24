"""Parses HTML with lxml, and mends where its tree departs from a browser's."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import attrgetter

from lxml import etree
from w3lib.encoding import html_to_unicode

from crawlcontract.extract.records import UnreadableError

Element = etree._Element
_LAST_COUNTED_LINE = 65_534
_HEAD_CONTENT = {"title", "meta", "link", "script", "style", "base", "noscript", "template"}


@dataclass
class Tree:
    root: Element
    source: bytes
    line_of: Callable[[Element], int | None]

    def head_elements(self) -> Iterator[Element]:
        """What a browser puts in `<head>`: all before the first element that belongs in the body."""
        for child in self.root:
            for element in child if child.tag == "head" else [child]:
                if element.tag not in _HEAD_CONTENT:
                    return
                yield element

    def has_skeleton(self) -> bool:
        return bool(re.search(rb"(?i)<(!doctype|html|title)[\s>]", self.source))


def parse_html(body: bytes, content_type: str | None) -> Tree:
    text = html_to_unicode(content_type, body)[1]
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    source = text.encode(errors="replace")
    root, line_of = _parse_long(source) if source.count(b"\n") >= _LAST_COUNTED_LINE else _parse(source)
    if root is None:
        root = etree.Element("html")
    # What follows </html> becomes a further root.
    root.extend([late for late in root.itersiblings() if isinstance(late.tag, str)])
    for template in list(root.iter("template")):
        del template[:]
        template.text = None
    return Tree(root, source, line_of)


def _parse(source: bytes) -> tuple[Element | None, Callable[[Element], int | None]]:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False, remove_comments=True)
    root = etree.fromstring(source, parser)
    _refuse_partial_tree(parser.error_log)
    return root, attrgetter("sourceline")


def _parse_long(source: bytes) -> tuple[Element | None, Callable[[Element], int | None]]:
    """libxml2 stops counting lines at 65,535, so a longer file is fed to it line by line."""
    parser = etree.HTMLPullParser(["start"], encoding="utf-8", huge_tree=True, remove_comments=True)
    lines: dict[Element, int] = {}
    for number, line in enumerate(source.splitlines(keepends=True), 1):
        parser.feed(line)
        for _, element in parser.read_events():
            lines[element] = number
    root = parser.close()
    _refuse_partial_tree(parser.feed_error_log)
    return root, lines.get


def _refuse_partial_tree(log: "etree._ListErrorLog") -> None:
    for error in log.filter_from_fatals():
        cause = "its elements nest over 2,048 deep" if "depth" in error.message else error.message.strip()
        raise UnreadableError(f"the HTML parser gave up at line {error.line}: {cause}")


def text_of(element: Element) -> str:
    """An element's text on one line."""
    text = (
        etree.tostring(element, method="text", encoding=str, with_tail=False)
        if len(element)
        else element.text
    )
    return " ".join(text.split()) if text else ""
