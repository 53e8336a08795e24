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
    if b"</template>" in source:
        # In libxml2 this end tag closes no open <div> or <td>, which then swallow the page. A table's does.
        source = re.sub(rb"<template(?=[\s>])", b"<template><table", source)
        source = source.replace(b"</template>", b"</table></template>")
    root = _parse(source)
    # What follows </html> becomes a further root.
    root.extend([late for late in root.itersiblings() if isinstance(late.tag, str)])
    line_of: Callable[[Element], int | None] = attrgetter("sourceline")
    if source.count(b"\n") >= _LAST_COUNTED_LINE:
        line_of = dict(zip(root.iter("*"), _LineCounter(source).lines, strict=False)).get
    for template in list(root.iter("template")):
        del template[:]
        template.text = None
    return Tree(root, source, line_of)


def _parse(source: bytes) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False, remove_comments=True)
    root = etree.fromstring(source, parser)
    for error in parser.error_log.filter_from_fatals():
        cause = "its elements nest over 2,048 deep" if "depth" in error.message else error.message.strip()
        raise UnreadableError(f"the HTML parser gave up at line {error.line}: {cause}")
    return etree.Element("html") if root is None else root


class _LineCounter:
    """libxml2 stops counting at 65,535, so a longer file is read again, a line at a time."""

    def __init__(self, source: bytes) -> None:
        self.lines: list[int] = []  # of each element, in document order
        self._line, position = 1, 0
        # Building a tree from many small pieces takes quadratic time, so this pass builds none.
        parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, target=self)  # type: ignore[call-overload]
        for tag_end in re.finditer(rb">[^\n]*", source):
            self._line += source.count(b"\n", position, tag_end.start())
            parser.feed(source[position : tag_end.end()])
            position = tag_end.end()

    def start(self, tag: str, attributes: object) -> None:
        self.lines.append(self._line)

    def close(self) -> None:
        pass


def text_of(element: Element) -> str:
    """An element's text on one line."""
    text = (
        etree.tostring(element, method="text", encoding=str, with_tail=False)
        if len(element)
        else element.text
    )
    return " ".join(text.split()) if text else ""
