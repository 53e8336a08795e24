"""Reads Markdown: its links and images, each with the span of its address, and its code and HTML."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import pyromark
from turbohtml import parse_fragment

from crawlcontract.model.places import Lines, Span
from crawlcontract.model.records import Reference
from crawlcontract.read.references import read_references
from crawlcontract.read.tree import Tree

FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n.*?\n\1[ \t]*(?:\n|\Z)", re.S)
OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES
PARSER = pyromark.Markdown(options=OPTIONS)
# The parser says where a link and its text are. The address follows that text, or a definition's label.
_ADDRESS = r"(?:\s*\n[ \t>]*|\s*)(?:<([^>\n]*)>|((?:\\.|[^\s()]|\((?:[^\s()]|\([^\s()]*\))*\){})*))"
_INLINE_ADDRESS = re.compile(r"\]\(" + _ADDRESS.format(""))
_DEFINED_ADDRESS = re.compile(r"(?<!\\)\]:" + _ADDRESS.format("|[()]"))
_CONTINUATION_BYTE = re.compile(b"[\x80-\xbf]")
_REFERRING_TAG = re.compile(r"\b(?:href|src|srcset|poster|data)\s*=", re.I)
Bytes = Mapping[str, Any]  # the parser's `start` and `end`


class Link(NamedTuple):
    address: str  # without its escapes
    text: str
    span: Span  # of the address, which may stand in a definition
    is_image: bool = False


class CodeBlock(NamedTuple):
    span: Span
    info: str | None  # what follows its fence. None if it is indented


@dataclass
class Markdown:
    links: list[Link] = field(default_factory=list)
    inline_code: list[Span] = field(default_factory=list)
    code_blocks: list[CodeBlock] = field(default_factory=list)
    html: list[Span] = field(default_factory=list)
    text_with_urls: list[Span] = field(default_factory=list)  # plain text that may hold a bare URL


class _Source:
    """Finds in the text what the parser gives in bytes."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._extra_bytes = (
            [] if text.isascii() else [one.start() for one in _CONTINUATION_BYTE.finditer(text.encode())]
        )

    def span(self, where: Bytes) -> Span:
        start, end = where["start"], where["end"]
        return Span(start - bisect_left(self._extra_bytes, start), end - bisect_left(self._extra_bytes, end))

    def address_of(self, link: Mapping[str, Any], where: Bytes, text_end: int) -> Span:
        if link["link_type"] in ("Autolink", "Email"):
            return self.span({"start": where["start"] + 1, "end": where["end"] - 1})
        if link["link_type"] == "Inline":
            within, pattern = self.span({"start": text_end, "end": where["end"]}), _INLINE_ADDRESS
        else:
            within, pattern = self.span(self._definitions.get(link["id"].casefold(), where)), _DEFINED_ADDRESS
        match = pattern.search(self._text, *within)
        return Span(*match.span(match.lastindex or 0)) if match else within

    @cached_property
    def _definitions(self) -> dict[str, Bytes]:
        defined = PARSER.reference_definitions(self._text)
        return {label.casefold(): definition["span"] for label, definition in defined.items()}


def read_markdown(text: str, parser: pyromark.Markdown = PARSER) -> Markdown:
    source, found = _Source(text), Markdown()
    open_links: list[tuple[Mapping[str, Any], list[str]]] = []  # each with its text so far
    text_end, is_in_code = 0, False
    events: Iterator[tuple[Any, Bytes]] = parser.events_with_range(text, merge_text=True)
    for event, where in events:  # a `match` on these mappings takes five times as long
        kind, value = (event, " ") if isinstance(event, str) else event.popitem()
        if kind in ("Text", "Code", "SoftBreak", "HardBreak"):
            if kind == "Code":
                found.inline_code.append(source.span(where))
            elif ("://" in value or "www." in value) and not open_links and not is_in_code:
                found.text_with_urls.append(source.span(where))
            for _, pieces in open_links:
                pieces.append(value)
        elif kind == "End":
            is_in_code = False
            if value in ("Link", "Image"):
                link, pieces = open_links.pop()
                address = ("mailto:" if link["link_type"] == "Email" else "") + link["dest_url"]
                span = source.address_of(link, where, text_end)
                found.links.append(Link(address, "".join(pieces), span, value == "Image"))
        elif kind == "InlineHtml" or value == "HtmlBlock":
            found.html.append(source.span(where))
        elif kind == "Start" and isinstance(value, dict):
            if opened := value.get("Link") or value.get("Image"):
                open_links.append((opened, []))
            elif fence := value.get("CodeBlock"):
                info, is_in_code = None if fence == "Indented" else fence["Fenced"], True
                found.code_blocks.append(CodeBlock(source.span(where), info))
        if open_links:
            text_end = where["start" if kind == "Start" else "end"]
    return found


def markdown_references(text: str, markdown: Markdown, lines: Lines) -> Iterator[Reference]:
    """Each is on the line of its address."""
    for address, label, span, is_image in markdown.links:
        usage, element = ("image", "img") if is_image else ("link", "a")
        yield Reference(address, usage, element, lines.number_at(span.start), label)
    for start, end in markdown.html:
        if _REFERRING_TAG.search(text, start, end):
            for reference in read_references(Tree(parse_fragment(text[start:end])), {}).rows():
                yield reference._replace(line=lines.number_at(start) + (reference.line or 1) - 1)
