"""One source file: its wording, and the addresses that it writes outside code and comments."""

import hashlib
import html
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from crawlcontract.model.places import Lines, Span
from crawlcontract.read.markdown import FRONT_MATTER, Link
from crawlcontract.sources.addresses import Names, clue_of, names_in
from crawlcontract.sources.helpers import EXPRESSION, FILLER, filled, parts_of
from crawlcontract.sources.masking import PROSE_SUFFIXES, blanked, masked
from crawlcontract.sources.wording import Wording, words_of

_TEMPLATES = (
    ".html .htm .njk .liquid .hbs .ejs .erb .pug .j2 .jinja .jinja2 .tmpl .twig .php .astro .vue .svelte"
)
_CODE = ".js .jsx .mjs .cjs .ts .tsx .mts .py .css .scss .less .json .yml .yaml .toml"
CODE_SUFFIXES = tuple(_CODE.split())
SOURCE_SUFFIXES = (*PROSE_SUFFIXES, *_TEMPLATES.split(), *CODE_SUFFIXES)

_UNQUOTED = r"""((?!["'{])(?:[^\s"'<>()\[\]`\u3002\uff0c]|\([^\s()]{0,200}\))+)"""
# Each way to write an address, after a text that it needs: most files can skip most patterns.
_SYNTAXES = [
    (needed, re.compile(pattern, re.M))
    for needed, pattern in (
        ('"', r'"(?!\'|[^\s"]*url\()([^\s"<>{}]+)"'),
        ("'", r"'([^\s'<>{}]+)'"),
        ("](", r"\]\((?![ \n]{3})\s*<?" + _UNQUOTED),
        (">`", r"<(?=[^\s<>]{1,2000}>`)" + _UNQUOTED),
        ("url(", r"url\(" + _UNQUOTED),
        ("=", r"\b(?:href|src|to)=" + _UNQUOTED),
        (":", r"\b(?:link|xref|image)::?+" + _UNQUOTED),
        (
            ":",
            r"^[ \t]*(?:\.\. .{0,200}?:|(?:- )?[\w :-]{1,200}:)\s+(?=[^\s/.]*+[/.]\S*+[ \t]*(?: #.*)?$)"
            + _UNQUOTED,
        ),
        ("://", r"(?=https?://)" + _UNQUOTED + r"(?<![.,:;!?*])"),  # a sentence's mark is no part of it
    )
]
_ATTRIBUTE = re.compile(r"""\b(?:href|src|to|content)=\{?(["'`])(?P<value>[^"'`<>\n]*)\1""")
_SRCSET = re.compile(r"""\bsrcset=["']([^"'{]*)["']""", re.I)
_CANDIDATE = re.compile(r"([^\s,]\S*(?<!,))[^,]*")
_TAG_TEXT = re.compile(r"[^<>]{0,300}>(?!`)([^<>]{1,300})</")
_SETTING = re.compile(r"""^([\w-]+)[ \t]*[:=][ \t]*["']?([^\n"'#]*)""", re.M)
_MARKUP = re.compile(
    r"\]\([^)]{0,2000}\)|\]\[[^]]{0,200}\]|<[^<>]*>|\{[{%].{0,500}?[%}]\}"
    r"|:[\w:-]{1,50}:(?=`)|^\.\. .*|^\[[^]\n]*\]: .*",
    re.M,
)
_REACH = 200  # characters on each side of an address


class Position(NamedTuple):
    """Where a source writes something. The column tells two addresses of one line apart."""

    file: str
    line: int | None = None
    column: int | None = None


class Address(NamedTuple):
    span: Span
    literals: tuple[str, ...]  # one, unless a template computes the parts between them
    has_base: bool = False  # a helper may put the site's base in front
    label: str | None = None  # the link's text, where that is written out


class Setting(NamedTuple):
    value: str
    offset: int


@dataclass(eq=False)
class SourceFile:
    name: str
    text: str
    _passages: dict[Address, Wording] = field(default_factory=dict)

    def __lt__(self, other: SourceFile) -> bool:
        return self.name < other.name

    @cached_property
    def is_prose(self) -> bool:
        return self.name.lower().endswith(PROSE_SUFFIXES)

    @cached_property
    def digest(self) -> str:
        """The same in a checkout with other line ends."""
        return hashlib.sha256(self.text.encode(errors="replace")).hexdigest()

    @cached_property
    def front_matter_end(self) -> int:
        return found.end() if (found := FRONT_MATTER.match(self.text)) else 0

    @cached_property
    def settings(self) -> dict[str, Setting]:
        """The top level of its front matter."""
        lines = _SETTING.finditer(self.text[: self.front_matter_end])
        return {line[1].lower(): Setting(line[2].strip(), line.start()) for line in lines}

    @cached_property
    def is_draft(self) -> bool:
        settings = {(name, setting.value.lower()) for name, setting in self.settings.items()}
        return "/_drafts/" in f"/{self.name}" or bool(settings & {("draft", "true"), ("published", "false")})

    @cached_property
    def wording(self) -> Wording:
        return _wording(self.text[self.front_matter_end :])

    @property
    def masked(self) -> str:
        """Its text, with code and comments left blank."""
        return self._masked_with_links[0]

    @cached_property
    def addresses(self) -> list[Address]:
        text, links = self._masked_with_links
        found = [self._address(link.span, link.text) for link in links]
        if EXPRESSION.search(text):
            computed = (
                Span(*one.span("value")) for one in _ATTRIBUTE.finditer(filled(text)) if FILLER in one[0]
            )
            found += [self._address(span, self._tag_text(span)) for span in computed]
        for srcset in _SRCSET.finditer(text):
            found += [
                Address(Span(*one.span(1)), (one[1],)) for one in _CANDIDATE.finditer(text, *srcset.span(1))
            ]
        rest = blanked(text, [address.span for address in found])
        spans = (
            Span(*one.span(1))
            for needed, syntax in _SYNTAXES
            if needed in rest
            for one in syntax.finditer(rest)
        )
        end = 0
        for span in sorted(spans, key=lambda span: (span.start, -span.end)):
            if span.start >= end:
                found.append(Address(span, (text[slice(*span)],), label=self._tag_text(span)))
                end = span.end
        return found

    def addresses_with(self, clue: tuple[str, str]) -> dict[Names, list[Address]]:
        """By the names in their paths."""
        return self._by_clue.get(clue, {})

    def addresses_labelled(self, words: tuple[str, ...]) -> list[Address]:
        return self._by_label.get(words, [])

    def address_at(self, line: int | None, column: int | None) -> Address | None:
        return self._by_position.get(Position(self.name, line, column))

    def edit_at(self, offset: int) -> Position:
        return Position(self.name, self._lines.number_at(offset), self._lines.column_at(offset))

    def beside(self, address: Address) -> tuple[str, str]:
        """The text just before it, and just after it."""
        start, end = address.span
        return self.masked[max(start - _REACH, 0) : start], self.masked[end : end + _REACH]

    def passage(self, address: Address) -> Wording:
        if address not in self._passages:
            self._passages[address] = _wording("".join(self.beside(address)))
        return self._passages[address]

    def _address(self, span: Span, label: str | None) -> Address:
        literals, has_base, _ = parts_of(self.text[slice(*span)])
        is_written_out = label and FILLER not in label and not EXPRESSION.search(label)
        return Address(span, tuple(literals), has_base, label if is_written_out else None)

    def _tag_text(self, address: Span) -> str | None:
        match = _TAG_TEXT.match(self.masked, address.end)
        return (
            html.unescape(match[1])
            if match and "{" not in match[1] and any(map(str.isalnum, match[1]))
            else None
        )

    @cached_property
    def _masked_with_links(self) -> tuple[str, list[Link]]:
        return masked(self.text, self.name)

    @cached_property
    def _by_clue(self) -> dict[tuple[str, str], dict[Names, list[Address]]]:
        by_clue: dict[tuple[str, str], dict[Names, list[Address]]] = defaultdict(lambda: defaultdict(list))
        for address in self.addresses:
            if len(address.literals) == 1:
                [text] = address.literals
                by_clue[clue_of(text)][names_in(text)].append(address)
        return by_clue

    @cached_property
    def _by_position(self) -> dict[Position, Address]:
        return {self.edit_at(address.span.start): address for address in self.addresses}

    @cached_property
    def _by_label(self) -> dict[tuple[str, ...], list[Address]]:
        by_label = defaultdict(list)
        for address in self.addresses:
            by_label[tuple(words_of(address.label or ""))].append(address)
        return by_label

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.text)


def _wording(text: str) -> Wording:
    return Wording.of(_MARKUP.sub(" ", text))
