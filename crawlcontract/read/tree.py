"""Builds the tree that a browser with scripts on would build, less what is inert in it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

import turbohtml
from turbohtml import Element

from crawlcontract.model.exchange import media_type
from crawlcontract.read.xhtml import parse_xhtml

_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.I)


@dataclass
class Tree:
    root: Element
    line_of: Callable[[Element], int | None] = attrgetter("source_line")
    # Where its tag stands. The parser copies an unclosed <a> into each later block, with the same position.
    position_of: Callable[[Element], object] = attrgetter("position")


def parse_page(body: bytes, content_type: str | None) -> Tree:
    if media_type(content_type) == "application/xhtml+xml":
        root, lines = parse_xhtml(body)
        tree = Tree(root, lines.get, hash)
    else:
        tree = Tree(_parse_html(body, content_type))
    empty_templates(tree.root)
    return tree


def _parse_html(body: bytes, content_type: str | None) -> Element:
    charset = _CHARSET.search(content_type or "")
    try:
        document = turbohtml.parse(
            body,
            encoding=charset[1] if charset else None,
            scripting=True,
            allow_declarative_shadow_roots=False,
        )
    except LookupError:  # a browser ignores a charset that it does not know
        return _parse_html(body, None)
    assert document.root is not None
    return document.root


def empty_templates(root: Element) -> None:
    for template in list(root.iter_elements("template")):
        if (template.attr("shadowrootmode") or "").lower() not in ("open", "closed"):
            template.clear()


def text_of(element: Element) -> str:
    """An element's text on one line."""
    return " ".join(element.text.split())
