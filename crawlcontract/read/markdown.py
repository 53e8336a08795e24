"""The links and images of a Markdown text."""

import re
from bisect import bisect
from collections.abc import Iterator

import pyromark
from turbohtml import parse_fragment

from crawlcontract.model.records import Reference
from crawlcontract.read.references import read_references
from crawlcontract.read.tree import Tree

_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES


def markdown_references(text: str) -> Iterator[Reference]:
    """A link that takes its address from a definition is on the line of that definition."""
    breaks = [match.start() for match in re.finditer(b"\n", text.encode())]

    def line_at(offset: int) -> int:
        return bisect(breaks, offset - 1) + 1

    definitions = {
        label.casefold(): definition["span"]["start"]
        for label, definition in pyromark.reference_definitions(text, options=_OPTIONS).items()
    }
    open_links: list[tuple[Reference, list[str]]] = []  # each with its text so far
    markup: list[tuple[int, str]] = []  # each piece of HTML, with its line
    for event, span in pyromark.events_with_range(text, options=_OPTIONS):
        match event:
            case {"Start": {"Link": link} | {"Image": link}}:
                address = ("mailto:" if link["link_type"] == "Email" else "") + link["dest_url"]
                line = line_at(definitions.get(link["id"].casefold(), span["start"]))
                open_links.append((Reference(address, "link", "link", line), []))
            case {"End": "Link" | "Image"}:
                reference, pieces = open_links.pop()
                yield reference._replace(text="".join(pieces))
            case {"Text": str(piece)} | {"Code": str(piece)} if open_links:
                open_links[-1][1].append(piece)
            case {"Start": "HtmlBlock"}:
                markup.append((line_at(span["start"]), ""))
            case {"Html": str(piece)}:
                markup[-1] = markup[-1][0], markup[-1][1] + piece
            case {"InlineHtml": str(piece)}:
                markup.append((line_at(span["start"]), piece))
    for first_line, piece in markup:
        for reference in read_references(Tree(parse_fragment(piece)), {}).rows():
            yield reference._replace(line=first_line + (reference.line or 1) - 1)
