"""Reads Markdown: its links and images, each with the span of its address, and its code and HTML."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pyromark
from turbohtml import parse_fragment

from crawlcontract.model.places import Lines, Span
from crawlcontract.model.records import Reference
from crawlcontract.read.references import read_references
from crawlcontract.read.tree import Tree

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES
# The parser says where a link and its text are. The address follows that text, or a definition's label.
_ADDRESS = r"(?:\s*\n[ \t>]*|\s*)(?:<([^>\n]*)>|((?:\\.|[^\s()]|\((?:[^\s()]|\([^\s()]*\))*\){})*))"
_INLINE_ADDRESS = re.compile(r"\]\(" + _ADDRESS.format(""))
_DEFINED_ADDRESS = re.compile(r"(?<!\\)\]:" + _ADDRESS.format("|[()]"))
_CONTINUATION_BYTE = re.compile(b"[\x80-\xbf]")


class Link(NamedTuple):
    address: str  # without its escapes
    text: str
    span: Span  # of the address, which may stand in a definition


class CodeBlock(NamedTuple):
    span: Span
    info: str | None  # what follows its fence. None if it is indented


@dataclass
class Markdown:
    links: list[Link] = field(default_factory=list)
    inline_code: list[Span] = field(default_factory=list)
    code_blocks: list[CodeBlock] = field(default_factory=list)
    html: list[Span] = field(default_factory=list)


def read_markdown(text: str) -> Markdown:
    extra_bytes = (
        [] if text.isascii() else [one.start() for one in _CONTINUATION_BYTE.finditer(text.encode())]
    )

    def in_characters(span: Mapping[str, Any]) -> Span:
        start, end = span["start"], span["end"]
        return Span(start - bisect_left(extra_bytes, start), end - bisect_left(extra_bytes, end))

    definitions = {
        label.casefold(): in_characters(definition["span"])
        for label, definition in pyromark.reference_definitions(text, options=_OPTIONS).items()
    }
    found = Markdown()
    open_links: list[tuple[Mapping[str, Any], list[str]]] = []  # each with its text so far
    text_end = 0
    for event, in_bytes in pyromark.events_with_range(text, options=_OPTIONS):
        span = in_characters(in_bytes)
        match event:
            case {"Start": {"Link": link} | {"Image": link}}:
                open_links.append((link, []))
            case {"End": "Link" | "Image"}:
                link, pieces = open_links.pop()
                if link["link_type"] in ("Autolink", "Email"):
                    place = Span(span.start + 1, span.end - 1)
                elif link["link_type"] == "Inline":
                    place = _address_in(text, Span(text_end, span.end), _INLINE_ADDRESS)
                else:
                    place = _address_in(text, definitions.get(link["id"].casefold(), span), _DEFINED_ADDRESS)
                address = ("mailto:" if link["link_type"] == "Email" else "") + link["dest_url"]
                found.links.append(Link(address, "".join(pieces), place))
            case {"Text": str(piece)} | {"Code": str(piece)}:
                for _, pieces in open_links:
                    pieces.append(piece)
                if "Code" in event:
                    found.inline_code.append(span)
            case "SoftBreak" | "HardBreak" if open_links:
                open_links[-1][1].append(" ")
            case {"Start": {"CodeBlock": kind}}:
                found.code_blocks.append(CodeBlock(span, None if kind == "Indented" else kind["Fenced"]))
            case {"Start": "HtmlBlock"} | {"InlineHtml": _}:
                found.html.append(span)
        text_end = span.start if "Start" in event else span.end
    return found


def _address_in(text: str, within: Span, pattern: re.Pattern[str]) -> Span:
    match = pattern.search(text, *within)
    return Span(*match.span(match.lastindex or 0)) if match else within


def markdown_references(text: str) -> Iterator[Reference]:
    """Each is on the line of its address."""
    markdown, lines = read_markdown(text), Lines(text)
    for link in markdown.links:
        yield Reference(link.address, "link", "link", lines.number_at(link.span.start), text=link.text)
    for start, end in markdown.html:
        for reference in read_references(Tree(parse_fragment(text[start:end])), {}).rows():
            yield reference._replace(line=lines.number_at(start) + (reference.line or 1) - 1)
