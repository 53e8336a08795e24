"""What an extractor reads out of one body. Field names are the columns of the fact tables."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class UnreadableError(Exception):
    """A body cannot be read to its end."""


class Selector(NamedTuple):
    """The CSS selector of one entry in the policy."""

    name: str
    xpath: str
    attribute: str | None = None


class Selectors(NamedTuple):
    extracts: tuple[Selector, ...] = ()
    segments: tuple[Selector, ...] = ()


NO_SELECTORS = Selectors()


class Declaration(NamedTuple):
    kind: str  # canonical, hreflang or refresh
    written: str
    line: int | None
    code: str | None = None
    delay: int | None = None
    in_head: bool = True
    is_streamed: bool = False  # React sends it in the body, and it counts as part of the head


class Directive(NamedTuple):
    agent: str
    directive: str
    value: str | None
    until: float | None  # when `unavailable_after` takes effect, in seconds since 1970
    line: int | None


class Meta(NamedTuple):
    attribute: str  # name, property, http-equiv, itemprop or charset
    name: str  # in lower case
    content: str | None
    line: int | None


class Heading(NamedTuple):
    level: int
    text: str
    line: int | None
    anchor: str | None


class JsonLd(NamedTuple):
    block: str
    line: int | None


class Extract(NamedTuple):
    name: str
    value: str
    line: int | None


class Reference(NamedTuple):
    written: str
    usage: str  # how the target is used; sql/relations/public/edges.sql lists the values
    element: str | None
    line: int | None
    text: str | None = None
    rel: str | None = None
    region: str = "body"
    lang: str | None = None


class References(NamedTuple):
    """A list for each field of `Reference`, because links far outnumber all other facts."""

    written: list[str]
    usage: list[str]
    element: list[str | None]
    line: list[int | None]
    text: list[str | None]
    rel: list[str | None]
    region: list[str]
    lang: list[str | None]

    @classmethod
    def of(cls, references: list[Reference]) -> References:
        columns = cls(*([] for _ in cls._fields))
        columns.add(references)
        return columns

    def rows(self) -> list[Reference]:
        return [Reference(*row) for row in zip(*self, strict=True)]

    def add(self, references: list[Reference]) -> None:
        columns: Iterable[list[Any]] = self
        for column, values in zip(columns, zip(*references, strict=True), strict=False):
            column.extend(values)


class Summary(NamedTuple):
    format: str
    body_hash: str
    title: str | None = None
    description: str | None = None
    lang: str | None = None
    has_skeleton: bool = False
    word_count: int | None = None
    heading_count: int | None = None
    content_hash: str | None = None
    structure_hash: str | None = None
    own_hash: str | None = None
    phrase_hashes: str | None = None
    layout: str | None = None
    flaw: str | None = None
    flaw_line: int | None = None
    has_base: bool = False
    link_count: int | None = None
    is_blank: bool = False
    runs_script: bool = False
    has_password: bool = False
    streams_404: bool = False
    bare_words: int | None = None
    late_line: int | None = None


@dataclass(slots=True)
class Document:
    summary: Summary
    references: References
    base: str | None = None  # the href of <base>
    anchors: list[str] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    directives: list[Directive] = field(default_factory=list)
    metas: list[Meta] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    jsonld: list[JsonLd] = field(default_factory=list)
    extracts: list[Extract] = field(default_factory=list)
    segments: list[str] = field(default_factory=list)  # those whose selector it matches
    sitemaps: list[Reference] = field(default_factory=list)
