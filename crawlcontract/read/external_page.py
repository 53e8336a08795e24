"""The little that is read of a page on another site."""

from typing import NamedTuple

from crawlcontract.model.records import UnreadableError
from crawlcontract.read import content
from crawlcontract.read.html import read_html
from crawlcontract.read.tree import parse_page, text_of

_TEXT_LENGTH = 300
_TITLE = "title:not(svg *)"
_HEADING = 'h1:not([hidden], [hidden] *, [style*="none"], [style*="none"] *)'


class Opening(NamedTuple):
    title: str | None = None
    heading: str | None = None
    word_count: int | None = None


class Anchors(NamedTuple):
    """With what shows whether a script adds more."""

    names: list[str]
    runs_script: bool
    word_count: int | None


def read_opening(start: bytes, content_type: str | None) -> Opening:
    charset = (content_type or "").partition(";")[2]
    root = parse_page(start, f"text/html;{charset}").root  # XHTML that is cut off is not well-formed
    firsts = (next(iter(root.select(selector)), None) for selector in (_TITLE, _HEADING))
    title, heading = (None if one is None else text_of(one)[:_TEXT_LENGTH] for one in firsts)
    main = content.main_parts(root, content.landmarks(root))
    return Opening(title, heading, content.count_words(" ".join(map(content.visible_text, main))))


def read_anchors(body: bytes, content_type: str | None) -> Anchors | None:
    """None for a page that cannot be read, or that sends its visitor on."""
    try:
        document = read_html(body, content_type)
    except UnreadableError:
        return None
    if any(one.kind == "refresh" and one.written for one in document.declarations):
        return None
    return Anchors(document.anchors, document.summary.runs_script, document.summary.word_count)
