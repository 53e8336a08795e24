"""Gives each place of the findings the line to edit, where that is sure."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from crawlcontract.hosts.files import shown
from crawlcontract.model import limits
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.places import SourceLine
from crawlcontract.snapshot.reader import Row, Snapshot
from crawlcontract.sources.addresses import Wanted
from crawlcontract.sources.checkout import Checkout
from crawlcontract.sources.pages import BuiltPage, Writing, template_line, writings
from crawlcontract.sources.source_file import SourceFile

_KEYWORDS = {
    "noindex": "noindex|no_index|unlisted",
    "canonical": "canonical",
    "hreflang": "hreflang|alternate",
    "redirect": "refresh|redirect",
}
_TEMPLATE_REGIONS = ("nav", "header", "footer")


class Spot(NamedTuple):
    """A place on one page, without what a rule says of it."""

    file: str | None
    line: int | None
    written: str | None


class Tracer:
    def __init__(
        self, checkout: Checkout, snapshot: Snapshot, build: Path | None, body_of: Callable[[str], bytes]
    ) -> None:
        self._checkout, self._snapshot, self._build, self._body_of = checkout, snapshot, build, body_of
        self._site: str = snapshot.scan["site"]
        self._inputs: dict[str | None, str] = {
            row["file"]: row["path"] for row in snapshot.query("FROM inputs")
        }
        self._writings = cache(self._find_writings)
        self._tracked = cache(self._find_tracked)
        self._originals = cache(self._find_originals)

    def edits(self) -> Iterator[Row]:
        """The rows of `facts.edits`. A place that a page has twice on one line comes twice."""
        places: dict[str, dict[Spot, bool]] = defaultdict(dict)
        most = {"findings": limits.FINDINGS_TRACED, "places": limits.PLACES_PER_FINDING}
        with self._snapshot.stream(bundled_query("sources", "wanted"), most) as result:
            for url, file, line, written, is_subject in result.rows:
                places[url][Spot(file, line, written)] = is_subject
        facts: dict[str, list[Row]] = defaultdict(list)
        asked = [{"url": url, "written": spot.written} for url, spots in places.items() for spot in spots]
        for row in self._snapshot.query(
            bundled_query("sources", "references"), {"places": json.dumps(asked)}
        ):
            facts[row["url"]].append(row)
        for url, spots in places.items():
            for spot, edit in self._edits_of(url, spots, facts[url]):
                yield {"source": url, **spot._asdict(), "edit_file": shown(edit.file), "edit_line": edit.line}

    def _edits_of(
        self, url: str, spots: dict[Spot, bool], facts: list[Row]
    ) -> Iterator[tuple[Spot, SourceLine]]:
        file = next((row["file"] for row in facts if row["kind"] == "page"), None)
        page = BuiltPage(url, partial(self._body_of, url), self._checkout, bool(self._tracked(file)))
        references = cache(partial(self._reference_edits, page, facts))
        for spot, is_subject in spots.items():
            rows = [row for row in facts if (row["line"], row["written"]) == (spot.line, spot.written)]
            kind = rows[0]["kind"] if rows and spot.file == file else None
            edits: list[SourceLine | None] = []
            if kind == "page":
                edits = [SourceLine(page.own_file.name, None)] if is_subject and page.own_file else []
            elif kind in _KEYWORDS:
                wanted = Wanted(rows[0]["target"], spot.written, self._site) if spot.written else None
                edits = [page.declaring_line(_KEYWORDS[kind], wanted)]
            elif kind:
                edits = [edit for row, edit in references(spot.written) if row["line"] == spot.line]
            yield from ((spot, edit) for edit in [*filter(None, edits)] or self._copied(spot))

    def _reference_edits(
        self, page: BuiltPage, facts: list[Row], written: str
    ) -> list[tuple[Row, SourceLine | None]]:
        """Each reference of the page that is written so, in order."""
        rows = [row for row in facts if row["written"] == written and row["kind"] not in _KEYWORDS]
        found = self._writings(rows[0]["target"], written)
        content = [row for row in rows if row["region"] not in _TEMPLATE_REGIONS]
        lines = page.content_lines(found) if content and found else []
        if len(lines) == 1:  # one definition may serve several links
            lines *= len(content)
        elif lines and len(lines) != len(content):  # which line made which link is not sure
            lines = [SourceLine(lines[0].file, None)] * len(content)
        traced: list[tuple[Row, SourceLine | None]] = list(zip(content, lines, strict=True)) if lines else []
        for row in rows if not page.is_tracked else ():
            if not lines or row["region"] in _TEMPLATE_REGIONS:
                traced.append((row, template_line(found, row["text"], row["region"] == "main")))
        return traced

    def _find_writings(self, target: str, written: str) -> list[Writing]:
        wanted = Wanted(target, written, self._site)
        # A host's configuration and a list name addresses, and make no link.
        files = [one for one in self._checkout.holding(wanted.words) if one.name not in self._inputs.values()]
        return writings(files, wanted)

    def _copied(self, spot: Spot) -> list[SourceLine]:
        """For a file that is tracked itself, or that the generator copies."""
        if name := self._tracked(spot.file):
            return [SourceLine(name, spot.line)]
        originals = self._originals(spot.file) if spot.file and spot.line else []
        return [SourceLine(originals[0].name, spot.line)] if len(originals) == 1 else []

    def _find_tracked(self, file: str | None) -> str | None:
        if file in self._inputs:
            return self._inputs[file] if self._inputs[file] in self._checkout.names else None
        return self._checkout.tracked(self._build / file) if file and self._build else None

    def _find_originals(self, file: str) -> list[SourceFile]:
        namesakes = self._checkout.named(PurePosixPath(file).name)
        built = (
            self._checkout.file(self._checkout.name_of(self._build / file))
            if namesakes and self._build
            else None
        )
        return [one for one in namesakes if built and one.body == built.body]
