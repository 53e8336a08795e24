"""Finds the address in the sources that makes a reference, and all else that it makes."""

import html
import json
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, cycle, groupby, product, repeat
from operator import itemgetter
from typing import NamedTuple

from crawlcontract.fixes.syntaxes import syntax_of
from crawlcontract.model import limits
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.repository import is_in_repository
from crawlcontract.snapshot.reader import Row
from crawlcontract.sources.addresses import Wanted
from crawlcontract.sources.content import Writing, label_fit, writings
from crawlcontract.sources.facts import Sources
from crawlcontract.sources.source_file import Address, Position, SourceFile

_ALIKE_PAGES = 20  # once this many have a link from the same source, the rest are not traced
_TAG_LINES = 10  # how far below the start of its tag an address may stand


class Maker(NamedTuple):
    file: SourceFile
    address: Address


class Makers:
    def __init__(self, sources: Sources, references: list[Row]) -> None:
        self._sources, self._tracer = sources, sources.tracer
        self._page = lru_cache(maxsize=8)(self._tracer.page)
        self._links = cache(_find_links)
        self._copies = set[SourceFile]()  # each of these is one file of the build
        self.made: dict[Maker, list[Row]] = defaultdict(list)
        self.untraced: list[Row] = []
        for maker, row in self._trace(references):
            (self.made[maker] if maker else self.untraced).append(row)
        self._add_lookalikes()

    def _add_lookalikes(self) -> None:
        """One that is relative, or gets a language in front, can be wrong here and right on another page."""
        clues = {
            maker: dict.fromkeys(clue for row in rows for clue in _clues(row, *_fixed_traits(maker)))
            for maker, rows in self.made.items()
            if maker.file not in self._copies and "//" not in maker.address.literals[0]
        }
        strays = defaultdict(list)  # the references whose source is not known
        for maker, row in [
            *((None, row) for row in self.untraced),
            *self._trace(self._lookalikes(clues.values())),
        ]:
            if maker in self.made:
                self.made[maker].append(row)
            elif not maker:
                for traits in product((True, False), repeat=2):
                    for clue in _clues(row, *traits):
                        strays[clue].append(row)
        for maker, own_clues in clues.items():
            targets = {row["target"] for row in self.made[maker]}
            rows = (row for clue in own_clues for row in strays[clue][-limits.LOOKALIKES_TRACED :])
            self.made[maker] += [
                row for row in rows if row["target"] not in targets and self._may_make(maker, row)
            ]
        claimed = {id(row) for rows in self.made.values() for row in rows}
        self.untraced = [row for row in self.untraced if id(row) not in claimed]

    def _lookalikes(self, clues: Iterable[Iterable[_Clue]]) -> list[Row]:
        asked = [clue._asdict() for clue in set(chain(*clues))]
        parameters = {"clues": json.dumps(asked), "most": limits.LOOKALIKES_TRACED}
        return (
            self._sources.snapshot.query(bundled_query("sources", "lookalikes"), parameters) if asked else []
        )

    def _may_make(self, maker: Maker, row: Row) -> bool:
        """For a reference whose source is not known."""
        file, address = maker
        if not self._tracer.wanted_by(row).likeness(address.literals[0], address.has_base):
            return False
        first, page = self.made[maker][0], self._page(row["url"], row["file"])
        is_content = file.is_prose or self._page(first["url"], first["file"]).shows(file)
        return not is_content or (page.shows(file) and page.may_include(file))

    def _trace(self, references: list[Row]) -> Iterator[tuple[Maker | None, Row]]:
        """They come in the order of their pages and addresses."""
        self._tracer.expect(references)
        seen: dict[tuple[object, ...], list[list[Maker | None]]] = defaultdict(list)
        for (url, file, _), group in groupby(references, itemgetter("url", "file", "written")):
            rows = list(group)
            traits = tuple(map(itemgetter("target", "written", "text", "region"), rows))
            earlier = [] if is_in_repository(url) else seen[traits]
            if len(earlier) == _ALIKE_PAGES and all(one == earlier[0] for one in earlier):
                makers = earlier[0]
            else:
                makers = self._makers(self._tracer.lines_of(self._page(url, file), rows))
                if len(earlier) < _ALIKE_PAGES:
                    earlier.append(makers)
            yield from zip(makers, rows, strict=True)

    def _makers(self, lines: list[tuple[Row, Position | None]]) -> list[Maker | None]:
        """One for each reference."""
        turns: dict[Position, list[int]] = defaultdict(list)
        for number, (_, edit) in enumerate(lines):
            if edit:
                turns[edit].append(number)
        makers: list[Maker | None] = [None] * len(lines)
        for edit, numbers in turns.items():
            for number, maker in zip(
                numbers, self._at(edit, lines[numbers[0]][0], len(numbers)), strict=False
            ):
                makers[number] = maker
        return makers

    def _at(self, edit: Position, row: Row, references: int) -> Iterable[Maker]:
        """One for each of the references that were traced to that position, as far as they are sure."""
        if not (file := self._sources.checkout.file(edit.file)):
            return []
        address = file.address_at(edit.line, edit.column)
        if address and address.literals[0] != row["written"] and label_fit(address, row["text"]) < 0:
            return []
        if address and syntax_of(file, address):
            return repeat(Maker(file, address))
        alike, exact = self._links(file, self._tracer.wanted_by(row))
        if edit.line:
            first, next_line, end = (
                bisect_left(exact, edit.line + more, key=_line) for more in (0, 1, _TAG_LINES)
            )
            if is_in_repository(row["url"]):  # several links may share one definition
                return cycle(
                    Maker(file, one.address) for one in exact[first : min(max(first + 1, next_line), end)]
                )
            found = exact[first : next_line if address else min(max(first + references, next_line), end)]
        else:
            found = exact or alike
        makers = [Maker(file, one.address) for one in found]
        if len(makers) > references:  # one of them made no link, and it is not known which
            return []
        if edit.line and not address:
            self._copies.add(file)
            return makers
        return cycle(makers or ([Maker(file, address)] if address else []))


def _find_links(file: SourceFile, wanted: Wanted) -> tuple[list[Writing], list[Writing]]:
    """The links that are like it, and those that are written just so."""
    found = [one for one in writings(file, wanted) if syntax_of(file, one.address)]
    return found, [one for one in found if html.unescape(one.address.literals[0]) == wanted.written.strip()]


def _line(writing: Writing) -> int:
    return writing.edit.line or 0


class _Clue(NamedTuple):
    """What the references from one address share: how they are written, or else how their URLs end."""

    written: str | None
    ending: str | None
    fragment: str | None
    region: str | None
    text: str | None


def _clues(row: Row, with_region: bool, with_text: bool) -> tuple[_Clue, _Clue]:
    common = row["fragment"], row["region"] if with_region else None, row["text"] if with_text else None
    ending = re.findall("[^/]*/?$", row["target"])[0]
    return _Clue(row["written"], None, *common), _Clue(None, ending, *common)


def _fixed_traits(maker: Maker) -> tuple[bool, bool]:
    """Its region and its text. A template may be included anywhere, and may translate a link's text."""
    return maker.file.is_prose, maker.file.is_prose or maker.address.label is not None
