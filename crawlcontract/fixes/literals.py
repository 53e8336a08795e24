"""Which addresses of a source can be edited, and how a URL is escaped to stand there."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple
from urllib.parse import quote, unquote

from crawlcontract.model.places import Span
from crawlcontract.sources.helpers import filled, parts_of
from crawlcontract.sources.masking import FRONT_MATTER
from crawlcontract.sources.source_file import CODE_SUFFIXES, Address, SourceFile

# What stands before the address of a link.
_MARKDOWN = re.compile(r"\][(:][\s>]*<?\Z")
_ATTRIBUTE = re.compile(r"""<\w[^<>]*\s(?:href|src|poster|to|data)\s*=\s*["']?\Z""", re.I)
_DIRECTIVE = re.compile(
    r"""(?:<|url\(\s*["']?|@import +["']|^ *\.\. [^\n]*: +|\b(?:link|xref|image)::?)\Z""", re.M
)
_KEY = re.compile(r"""([\w-]+)["']?\s*[:=]\s*\{?\s*(?:[\w.]+\(\s*)?["'`]?\Z""")
_BARE = re.compile(r"(?:\A|[\s(])\Z")

_KEY_OF_A_LINK = re.compile(r"(?i)url|uri|link|ref|src|^to$|target|image|img|icon|logo|cover")
_KEY_OF_A_SETTING = re.compile(r"(?i)from|source|alias|permalink|slug|match|base|prefix|pattern|route|^id$")
_MARK = re.compile(r"[^\w.~/@+=:,;%&?#-]")  # what may mean something in one of those syntaxes
_NEEDS_ESCAPE = re.compile(r"%(?![0-9A-Fa-f]{2})|[:,](?!\w)|[^\w.~/@+=:,%-]", re.A)


class Literal(NamedTuple):
    """An address that is written out, perhaps within a template's helpers."""

    text: str  # with those helpers
    pieces: list[Span]  # of that text, which together are the address
    has_base: bool
    ampersand: str  # as its syntax writes one
    takes_letters: bool  # those beyond ASCII need no escape
    is_open_ended: bool  # a mark at its end would be read as something else

    @property
    def address(self) -> str:
        return "".join(self.text[slice(*piece)] for piece in self.pieces)

    @property
    def surround(self) -> list[str]:
        """The helpers."""
        return _surround(self.text)

    def escaped(self, part: str, keep: str = "") -> str:
        """A path, a query or a fragment, whose own escapes stay."""
        part = _NEEDS_ESCAPE.sub(
            lambda one: one[0] if one[0] in keep else quote(one[0], errors="replace"), part
        )
        if self.takes_letters:
            part = re.sub("(?:%[89A-F][0-9A-F])+", lambda one: _letters(one[0]), part)
        if self.is_open_ended and part.endswith(tuple("._~")):
            part = f"{part[:-1]}%{ord(part[-1]):X}"
        return part.replace("&", self.ampersand)

    def with_parts(self, old_parts: tuple[str, ...], new_parts: tuple[str, ...]) -> str | None:
        """Its text with each part of the address replaced. None if a helper ends within one that changes."""
        text, end = self.text, len(self.address)
        for old, new in reversed(list(zip(old_parts, new_parts, strict=True))):
            end -= len(old)
            if old != new:
                if (start := self._offset_of(Span(end, end + len(old)))) is None:
                    return None
                text = text[:start] + new + text[start + len(old) :]
        return text

    def _offset_of(self, part: Span) -> int | None:
        end = len(self.address)
        for piece in reversed(self.pieces):
            start = end - (piece.end - piece.start)
            if start <= part.start and part.end <= end:
                return piece.start + part.start - start
            end = start
        return None

    def may_become(self, new: str) -> bool:
        """Whether that text is only another address. It may come from a stranger's snapshot."""
        parts = parts_of(new)
        scheme, old_scheme = (re.match(r"(?:[^/?#]*[:&])?", one) for one in (parts.literals[0], self.address))
        assert scheme and old_scheme
        return (
            bool(new)
            and _surround(new) == self.surround
            and _marks(new) <= _marks(self.text)
            and scheme[0] in ("", "http:", "https:", old_scheme[0])
        )


def literal_at(file: SourceFile, address: Address) -> Literal | None:
    """None for an address that is computed, or that stands where it may be something else than a link."""
    text, (before, _) = file.text[slice(*address.span)], file.beside(address)
    if len(address.literals) > 1 or "\n" in text:
        return None
    front_matter = FRONT_MATTER.match(file.text)
    is_setting = bool(front_matter and address.span.start < front_matter.end())
    is_markup = not is_setting and not file.name.lower().endswith(CODE_SUFFIXES)
    reads_entities = is_markup and bool(_MARKDOWN.search(before) or _ATTRIBUTE.search(filled(before)))
    is_bare = False
    if not (reads_entities or _DIRECTIVE.search(before) or _MARKDOWN.search(before)):
        is_bare = file.is_prose and is_markup and text.startswith("http") and bool(_BARE.search(before))
        if not (is_bare or _is_value_of_a_link(file, address, is_setting)):
            return None
    parts = parts_of(text)
    return Literal(
        text,
        parts.pieces,
        parts.has_base,
        ampersand="&amp;" if reads_entities and len(parts.pieces) == 1 else "&",
        takes_letters=not text.isascii() or (file.is_prose and not re.search("%[89A-Fa-f]", text)),
        is_open_ended=is_bare or file.name.endswith(".rst"),
    )


def _is_value_of_a_link(file: SourceFile, address: Address, is_setting: bool) -> bool:
    before, after = file.beside(address)
    key = _KEY.search(before)
    if not key or _KEY_OF_A_SETTING.search(key[1]) or re.match(r"""["'`] *[+~]""", after):
        return False
    is_own_url = is_setting and key[1] == "url" and before[: key.start()].endswith("\n")
    if is_own_url or (not file.is_prose and "redirect" in f"{file.name} {before} {after}".lower()):
        return False
    return bool(_KEY_OF_A_LINK.search(key[1]) or re.match("[/#]|https?:", address.literals[0]))


def _surround(text: str) -> list[str]:
    pieces = parts_of(text).pieces
    return [
        text[start : piece.start]
        for start, piece in zip([0, *(one.end for one in pieces)], pieces, strict=False)
    ]


def _marks(text: str) -> Counter[str]:
    return Counter(mark for mark in _MARK.findall(text) if not _is_letter(mark))


def _letters(escapes: str) -> str:
    letters = unquote(escapes)
    return letters if all(map(_is_letter, letters)) else escapes


def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"
