"""Gives each place of the findings the line to edit, where that is sure."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from crawlcontract.model import limits
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.repository import is_in_repository, name_of
from crawlcontract.snapshot.reader import Row, Snapshot
from crawlcontract.sources.addresses import Wanted
from crawlcontract.sources.checkout import Checkout
from crawlcontract.sources.content import Writing, content_edits, writings
from crawlcontract.sources.declarations import KEYWORDS, asking_lines
from crawlcontract.sources.pages import BuiltPage, BuiltSite
from crawlcontract.sources.source_file import Position
from crawlcontract.sources.templates import ASKED_WORDS, Literals, Templates
from crawlcontract.sources.word_index import WordIndex

_TEMPLATE_REGIONS = ("nav", "header", "footer")


class Spot(NamedTuple):
    """A place on one page, without what a rule says of it."""

    source: str
    file: str | None
    line: int | None
    written: str | None


class Traced(NamedTuple):
    spot: Spot
    edit: Position | None
    link_text: str | None = None


class Tracer:
    def __init__(
        self, checkout: Checkout, snapshot: Snapshot, build: Path | None, body_of: Callable[[str], bytes]
    ) -> None:
        self._checkout, self._build = checkout, build and checkout.name_of(build)
        self._inputs: dict[str | None, str] = {
            row["file"]: row["path"] for row in snapshot.query("FROM inputs")
        }
        self._input_paths = set(self._inputs.values())
        self._spots, self._facts = _places(snapshot)
        self._wanted = cache(lambda target, written: Wanted(target, written, snapshot.scan["site"]))
        self.site = BuiltSite(snapshot, WordIndex(checkout), body_of)
        self.site.index.expect(ASKED_WORDS)
        self.expect(
            row for by_written in self._facts.values() for rows in by_written.values() for row in rows
        )
        self._templates = Templates(checkout, self.site.index)
        self._writings = cache(self._find_writings)
        self._literals = cache(lambda wanted: Literals(self._writings(wanted)))
        self._original = cache(self._find_original)
        self._reference_lines: dict[tuple[str, str], list[tuple[Row, Position | None]]] = {}

    def expect(self, references: Iterable[Row]) -> None:
        self.site.index.expect(
            word for row in references if row["written"] for word in self.wanted_by(row).words
        )

    def page(self, url: str, file: str | None) -> BuiltPage:
        return BuiltPage(url, self.site, bool(self._tracked(file)))

    def lines_of(self, page: BuiltPage, references: list[Row]) -> list[tuple[Row, Position | None]]:
        """For all references of a page that are written alike, whether or not a finding has them."""
        if is_in_repository(page.url):
            return [(row, Position(name_of(page.url), row["line"])) for row in references]
        lines = self._traced_references(page, references)
        if any(edit for _, edit in lines):
            return lines
        return [
            (row, self._copied(Spot(page.url, row["file"], row["line"], row["written"]))) for row, _ in lines
        ]

    def references(self) -> Iterator[Traced]:
        """One for each reference at a spot that has any line, since a minified page has several at one."""
        for url, spots in self._spots.items():
            if is_in_repository(url):  # a Markdown file is its own source
                yield from (Traced(spot, Position(name_of(url), spot.line)) for spot in spots if spot.line)
                continue
            facts = self._facts[url]
            file = next((row["file"] for row in facts[None] if row["kind"] == "page"), None)
            page = self.page(url, file)
            traced: dict[Spot, list[Traced]] = defaultdict(list)
            for written in {spot.written for spot in spots if spot.file == file}:
                for row, edit in self._traced(page, facts[written], spots):
                    spot = Spot(url, file, row["line"], written)
                    traced[spot].append(
                        Traced(spot, edit, (row["text"] or "") if row["kind"] == "link" else None)
                    )
            for spot in spots:
                if any(one.edit for one in traced[spot]):
                    yield from traced[spot]
                elif edit := self._copied(spot):
                    yield Traced(spot, edit)

    def _traced(
        self, page: BuiltPage, rows: list[Row], spots: dict[Spot, bool]
    ) -> Iterator[tuple[Row, Position | None]]:
        """`rows` are what the page has with one written address, or with none."""
        references = []
        for row in rows:
            spot = Spot(page.url, row["file"], row["line"], row["written"])
            if row["kind"] == "page":
                own = page.own_file if spots.get(spot) else None
                yield row, Position(own.name) if own else None
            elif row["kind"] not in KEYWORDS:
                references.append(row)
            elif spot in spots:
                yield row, self._declaring_line(page, row)
        if references:
            yield from self._traced_references(page, references)

    def _traced_references(self, page: BuiltPage, rows: list[Row]) -> list[tuple[Row, Position | None]]:
        key = page.url, rows[0]["written"]
        if key not in self._reference_lines:
            self._reference_lines[key] = list(self._find_lines(page, rows))
        return self._reference_lines[key]

    def _find_lines(self, page: BuiltPage, rows: list[Row]) -> Iterator[tuple[Row, Position | None]]:
        wanted = self.wanted_by(rows[0])
        content = [row for row in rows if row["region"] not in _TEMPLATE_REGIONS]
        labels = [row["text"] for row in content]
        anywhere = self._writings(wanted)
        if content and wanted.is_nameless and page.own_file:
            anywhere = writings(page.own_file, wanted) or anywhere
        edits = iter(content_edits(page, wanted, anywhere, labels) if content else ())
        for row in rows:
            edit = next(edits) if row["region"] not in _TEMPLATE_REGIONS else None
            yield row, edit if edit or page.is_tracked else self._template_line(page, wanted, row)

    def _template_line(self, page: BuiltPage, wanted: Wanted, row: Row) -> Position | None:
        if edit := self._literals(wanted).line(page.url, row["text"], row["region"] == "main"):
            return edit
        computing = self._templates.computing_line(wanted, row["element"], row["text"])
        if not computing or self._is_given(page, wanted):
            return None
        is_content = row["region"] not in _TEMPLATE_REGIONS and page.has_in_its_prose(
            wanted.written, row["text"]
        )
        return None if is_content else computing

    def _declaring_line(self, page: BuiltPage, row: Row) -> Position | None:
        """That of the page's own file, as in front matter, or else that of a layout."""
        own, wanted = page.own_file, self.wanted_by(row) if row["written"] else None
        if own and (lines := asking_lines(own, row["kind"])):
            if wanted:
                lines &= {one.edit.line for one in writings(own, wanted)}
            return Position(own.name, lines.pop()) if len(lines) == 1 else None
        if page.is_tracked:
            return None
        if not wanted:
            return self._templates.noindex_line(own)
        return None if self._is_given(page, wanted) else self._templates.declaring_line(wanted, row["kind"])

    def _is_given(self, page: BuiltPage, wanted: Wanted) -> bool:
        """A data file or the page's front matter has the address, so a template only passes it on."""
        return any(not one.file.is_prose or one.file is page.own_file for one in self._writings(wanted))

    def wanted_by(self, row: Row) -> Wanted:
        return self._wanted(row["target"], row["written"])

    def _find_writings(self, wanted: Wanted) -> list[Writing]:
        # A host's configuration and a list name addresses, and make no link.
        files = (file for file in self.site.index.holding(wanted.words) if file.name not in self._input_paths)
        return [one for file in files for one in writings(file, wanted)]

    def _copied(self, spot: Spot) -> Position | None:
        """For a file that is tracked itself, or that the generator copies."""
        name = self._tracked(spot.file) or (self._original(spot.file) if spot.file and spot.line else None)
        return Position(name, spot.line) if name else None

    def _tracked(self, file: str | None) -> str | None:
        name = self._path_of(file)
        return name if name in self._checkout.names else None

    def _path_of(self, file: str | None) -> str | None:
        if file in self._inputs:
            return self._inputs[file]
        return f"{self._build}/{file}".removeprefix("./") if file and self._build else None

    def _find_original(self, file: str) -> str | None:
        namesakes, name = self._checkout.named(file.rpartition("/")[2]), self._path_of(file)
        built = self._checkout.body(name) if namesakes and name else None
        # Each folder of a site may have an index.html, so only those with the whole path are read.
        rivals = (
            namesakes if len(namesakes) < 20 else [one for one in namesakes if f"/{one}".endswith(f"/{file}")]
        )
        originals = [one for one in rivals if built is not None and self._checkout.body(one) == built]
        return originals[0] if len(originals) == 1 else None


def _places(snapshot: Snapshot) -> tuple[dict[str, dict[Spot, bool]], dict[str, dict[str | None, list[Row]]]]:
    """For each URL: its spots, with whether the page is their finding's subject; and what stands at them."""
    spots: dict[str, dict[Spot, bool]] = defaultdict(dict)
    most = {"findings": limits.FINDINGS_TRACED, "places": limits.PLACES_PER_FINDING}
    with snapshot.stream(bundled_query("sources", "wanted"), most) as result:
        for url, file, line, written, is_subject in result.rows:
            spots[url][Spot(url, file, line, written)] = is_subject
    facts: dict[str, dict[str | None, list[Row]]] = defaultdict(lambda: defaultdict(list))
    built = (url for url in spots if not is_in_repository(url))
    asked = [{"url": url, "written": spot.written} for url in built for spot in spots[url]]
    for row in snapshot.query(bundled_query("sources", "references"), {"places": json.dumps(asked)}):
        facts[row["url"]][row["written"]].append(row)
    return spots, facts
