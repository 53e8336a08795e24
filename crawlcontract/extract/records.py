"""The facts that are read out of one body. Rows follow the columns of their tables in migrations/."""

from dataclasses import dataclass, field
from typing import NamedTuple


class UnreadableError(Exception):
    """A body cannot be read to its end."""


class Selector(NamedTuple):
    """One entry of the policy's `[extract]` table."""

    name: str
    xpath: str
    attribute: str | None


class Declaration(NamedTuple):
    kind: str  # canonical, hreflang or refresh
    target: str | None  # None names the document itself, by whichever URL it has
    line: int | None
    code: str | None = None
    delay: int | None = None
    in_head: bool = True


class Directive(NamedTuple):
    agent: str
    directive: str
    value: str | None
    until: float | None  # when `unavailable_after` takes effect, in seconds since 1970
    line: int | None


class Links(NamedTuple):
    """A document's links and assets, a list for each column: they far outnumber all other facts."""

    target: list[str | None]  # None names the document itself
    kind: list[str]
    element: list[str]
    fragment: list[str | None]
    text: list[str | None]
    rel: list[str | None]
    region: list[str]
    line: list[int | None]


class Summary(NamedTuple):
    title: str | None
    description: str | None
    lang: str | None
    has_skeleton: bool
    word_count: int
    heading_count: int
    body_hash: str
    content_hash: str
    structure_hash: str


@dataclass
class Document:
    summary: Summary
    links: Links
    anchors: list[str] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    directives: list[Directive] = field(default_factory=list)
    headings: list[tuple[int, str, int | None]] = field(default_factory=list)  # level, text, line
    jsonld: list[tuple[str, int | None]] = field(default_factory=list)  # block, line
    extracts: list[tuple[str, str, int | None]] = field(default_factory=list)  # name, value, line
    sitemaps: list[tuple[str, int | None]] = field(default_factory=list)  # URL, line
