"""Finds what the author's change did to the heading that an anchor led to."""

import re
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from crawlcontract.snapshot.reader import Row
from crawlcontract.sources.masking import without_front_matter
from crawlcontract.sources.source_file import SourceFile
from crawlcontract.sources.wording import ALIKE, Wording, words_of

# Those of Markdown and AsciiDoc, of reST, and of HTML.
_HEADING = re.compile(r"^(?:#{1,6}|={1,6}) +\S.*|^\S.*(?=\n(?:={3,}|-{3,}|~{3,}|\^{3,}) *$)|<h\d\b.*", re.M)
_OWN_ID = re.compile(r"""\{:? ?#([^\s}]+)[^}\n]*\}|\bid=["']([^"']+)""")
_MARKUP = re.compile(r"<[^<>]*>|\]\([^()]*\)")
_SECTION_START = 400  # characters


class Heading(NamedTuple):
    offset: int
    text: str  # its letters and digits
    anchor: str  # those of the id that it sets, or else its text
    section: Wording  # of the start of what it heads


class LostHeading(NamedTuple):
    line: int  # of its successor, or where it stood
    new_anchor: str | None


class HeadingChanges:
    """`built` holds the `anchor` and the `text` of each heading of the file's page."""

    def __init__(self, old: SourceFile, new: SourceFile, built: list[Row]) -> None:
        self._old, self._new, self._built = old, new, [row for row in built if row["anchor"]]
        before, after = ({one.anchor: one for one in _headings(file)[::-1]} for file in (old, new))
        self._lost = {anchor: before[anchor] for anchor in before.keys() - after.keys()}
        self._gained = [after[anchor] for anchor in after.keys() - before.keys()]

    def fate_of(self, fragment: str) -> LostHeading | None:
        """None if the change did not take that anchor away."""
        heading = self._lost.get(_letters(fragment))
        if not heading:
            return None
        successors = [one for one in self._gained if _head_the_same_text(heading, one)]
        if len(successors) != 1:
            return LostHeading(self._line_at(self._offset_of_cut(heading)), None)
        [successor] = successors
        anchor = self._by_anchor.get(successor.anchor) or self._by_text.get(successor.text)
        return LostHeading(self._line_at(successor.offset), anchor)

    def _line_at(self, offset: int) -> int:
        return self._new.edit_at(offset).line or 1

    def _offset_of_cut(self, heading: Heading) -> int:
        """After the last line before it that is still there."""
        text, above = self._new.text, self._old.text[max(heading.offset - 5_000, 0) : heading.offset]
        kept = (line for line in reversed(above.split("\n")) if len(line) > 10 and line in text)
        return next((min(text.index(line) + len(line) + 1, len(text) - 1) for line in kept), 0)

    @cached_property
    def _by_anchor(self) -> dict[str, str]:
        return {_letters(row["anchor"]): row["anchor"] for row in self._built}

    @cached_property
    def _by_text(self) -> dict[str, str]:
        return {_letters(row["text"] or ""): row["anchor"] for row in self._built}


def _head_the_same_text(old: Heading, new: Heading) -> bool:
    return max(old.section.share_in(new.section), new.section.share_in(old.section)) >= ALIKE


def _headings(file: SourceFile) -> list[Heading]:
    text, headings = without_front_matter(file.masked, file.text), []
    matches = list(_HEADING.finditer(text))
    for match, end in zip(matches, [*(one.start() for one in matches[1:]), len(text)], strict=False):
        line = file.text[match.start() : match.end()]  # with the code in it, which is part of a heading
        own_id, letters = _OWN_ID.search(line), _letters(_OWN_ID.sub("", _MARKUP.sub("", line)))
        after = file.text[match.end() : match.end() + _SECTION_START]
        own_text = after[: end - match.end()]
        # One that heads only further headings is known by those.
        section = Wording.of(own_text if words_of(own_text) else after)
        headings.append(
            Heading(match.start(), letters, _letters(own_id[1] or own_id[2]) if own_id else letters, section)
        )
    return headings


def _letters(text: str) -> str:
    """Generators differ in what they make of the rest."""
    return "".join(words_of(unquote(text)))
