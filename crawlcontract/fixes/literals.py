"""An address that a source writes out, and how a URL is escaped to stand there."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import quote, unquote

from crawlcontract.fixes.syntaxes import Syntax, is_in_columns, syntax_of
from crawlcontract.model.places import Span
from crawlcontract.sources.helpers import parts_of
from crawlcontract.sources.source_file import Address, SourceFile

_NEEDS_ESCAPE = re.compile(r"%(?![0-9A-Fa-f]{2})|[:,](?!\w)|[^\w.~/@+=:,%-]", re.A)


class Left(Exception):
    """Why an address stays as it is."""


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


def literal_at(file: SourceFile, address: Address) -> Literal:
    text = file.text[slice(*address.span)]
    if len(address.literals) > 1 or "\n" in text:
        raise Left("a template computes a part of the address")
    if not (syntax := syntax_of(file, address)):
        raise Left("the address stands where it may be a setting, and no link")
    if is_in_columns(file, address):
        raise Left("an address of another length would break the reST table or title that holds it")
    parts = parts_of(text)
    return Literal(
        text,
        parts.pieces,
        parts.has_base,
        ampersand="&amp;" if syntax is Syntax.MARKUP and len(parts.pieces) == 1 else "&",
        takes_letters=not text.isascii() or (file.is_prose and not re.search("%[89A-Fa-f]", text)),
        is_open_ended=syntax is Syntax.BARE or file.name.endswith(".rst"),
    )


def _letters(escapes: str) -> str:
    letters = unquote(escapes)
    return letters if all(map(is_letter, letters)) else escapes


def is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"
