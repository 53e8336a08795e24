"""A built page, and the file that wrote most of it. Where two files are as likely, it names neither."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from turbohtml import Element

from crawlcontract.model.bundled import bundled_query
from crawlcontract.read.content import anchors_in, landmarks, main_parts, visible_text
from crawlcontract.read.tree import parse_page
from crawlcontract.snapshot.reader import Snapshot
from crawlcontract.sources.addresses import clue_of, fragment_of, last_of, names_in
from crawlcontract.sources.source_file import SourceFile
from crawlcontract.sources.word_index import WordIndex
from crawlcontract.sources.wording import ALIKE, Wording, words_of

_SHOWN = 0.3  # of a file's wording, for it to be a page's source
_WORD_FOR_WORD = 0.8  # markup and a theme's additions make up the rest
_NEARLY = 0.1  # how far a file's fit may fall short of the best, for its folder to decide
_UNRELEASED = {"next", "dev", "main", "master", "latest", "unreleased", "canary", "nightly"}
_BLOCKS = frozenset("p li td th dd dt h1 h2 h3 h4 h5 h6 figure blockquote div".split())
_SURROUNDINGS = 2_000  # characters


class _Overlap(NamedTuple):
    shown: float  # how much of a file the page has
    supplied: float  # how much of the page that file has


class BuiltSite:
    def __init__(self, snapshot: Snapshot, index: WordIndex, body_of: Callable[[str], bytes]) -> None:
        self.snapshot, self.index, self.body_of = snapshot, index, body_of

    def urls_named(self, name: str) -> list[str]:
        """The pages and files whose path ends in this name."""
        return self._by_last_name.get(name, [])

    @cached_property
    def _by_last_name(self) -> dict[str, list[str]]:
        urls = defaultdict(list)
        for row in self.snapshot.query(bundled_query("sources", "served")):
            urls[last_of(names_in(row["url"]))].append(row["url"])
        return urls


class BuiltPage:
    def __init__(self, url: str, site: BuiltSite, is_tracked: bool = False) -> None:
        self.url, self._site, self.is_tracked = url, site, is_tracked
        self._overlaps: dict[SourceFile, _Overlap] = {}
        self._includable: dict[SourceFile, bool] = {}

    @cached_property
    def wording(self) -> Wording:
        return Wording.of(self._main[1])

    @cached_property
    def own_file(self) -> SourceFile | None:
        """The file that wrote most of its main content."""
        best = self.best(list(filter(self.shows, self._site.index.resembling(self.wording.words))))
        return best if best and self.share_from(best) >= _SHOWN / 2 else None

    @cached_property
    def anchors(self) -> set[str]:
        return {fragment_of(f"#{name}") for part in self._main[0] for name in anchors_in(part)}

    def shows(self, file: SourceFile) -> bool:
        # Beside a tracked page, other HTML is a copy and no source.
        return (file.is_prose or not self.is_tracked) and self._overlap(file).shown >= _SHOWN

    def is_copy_of(self, file: SourceFile) -> bool:
        return file.is_prose and min(self._overlap(file)) >= _WORD_FOR_WORD

    def share_from(self, file: SourceFile) -> float:
        return self._overlap(file).supplied

    def may_include(self, file: SourceFile) -> bool:
        """It has some of the file's text, which is not just another version of its own file."""
        if file not in self._includable:
            own = self.own_file if self._overlap(file).shown else None
            is_version = own and own is not file and file.wording.share_in(own.wording) >= ALIKE
            self._includable[file] = self._overlap(file).shown > 0 and not is_version
        return self._includable[file]

    def _overlap(self, file: SourceFile) -> _Overlap:
        if file not in self._overlaps:
            self._overlaps[file] = _Overlap(
                file.wording.share_in(self.wording), self.wording.share_in(file.wording)
            )
        return self._overlaps[file]

    def surroundings(self, written: str, label: str | None) -> list[Wording]:
        """The text around each such reference of the main content, in order."""
        found = []
        for element in self._elements.get(written, ()):
            if element.tag != "a" or words_of(element.text) in ([], words_of(label or "")):
                block = next((one for one in element.ancestors if _is_block(one)), element)
                found.append(Wording.of(block.text[:_SURROUNDINGS]))
        return found

    def has_in_its_prose(self, written: str, label: str | None) -> bool:
        """Whether its own file wrote the text around such a reference."""
        around = self.surroundings(written, label)
        own = self.own_file if around else None
        return bool(own and own.is_prose and any(one.share_in(own.wording) > ALIKE for one in around))

    def has_link_to(self, clue: tuple[str, str]) -> bool:
        return clue in self._clues

    def best(self, files: list[SourceFile]) -> SourceFile | None:
        """The one of these that it shows best."""
        in_url = set(words_of(self.url))
        fits = {
            file: file.wording.fit(self.wording) for file in files if not _is_readme_copy(file, files, in_url)
        }
        most = max(fits.values(), default=0)
        # An untranslated copy may fit a little better than the original does.
        alike = [file for file, fit in fits.items() if fit >= most - _NEARLY * abs(most)]
        if len(alike) > 1:
            alike = self._own_versions(alike) or alike
        most = max((fits[file] for file in alike), default=0)
        equals = [file for file in alike if fits[file] == most]
        return equals[0] if len(equals) == 1 else None

    def _own_versions(self, equals: list[SourceFile]) -> list[SourceFile]:
        """Of equal files, those whose folders the URL names, or else those that no other URL names."""
        words = {file: set(words_of(file.name)) for file in equals}
        shared = set.intersection(*words.values())
        marks = {file: words[file] - shared for file in equals}
        # Beside folders for the releases, the one without a version is the one that is being written.
        unversioned = [file for file in equals if not re.search(r"version|\bv?\d+\.\d", file.name)]
        if len(unversioned) == 1:
            marks[unversioned[0]] = _UNRELEASED

        def named_by(url: str) -> list[SourceFile]:
            counts = {file: len(marks[file].intersection(words_of(url.split("/", 3)[3]))) for file in equals}
            return [file for file, count in counts.items() if count == max(counts.values()) > 0]

        if named := named_by(self.url):
            return named
        twins = self._site.urls_named(last_of(names_in(self.url)))[: 10 * len(equals)]
        taken = {file for twin in twins for file in named_by(twin)}
        return [file for file in equals if file not in taken]

    @cached_property
    def _main(self) -> tuple[list[Element], str]:
        root = parse_page(self._site.body_of(self.url), "text/html").root
        parts = main_parts(root, landmarks(root))
        return parts, " ".join(map(visible_text, parts))

    @cached_property
    def _clues(self) -> set[tuple[str, str]]:
        return set(map(clue_of, filter(None, self._elements)))

    @cached_property
    def _elements(self) -> dict[str | None, list[Element]]:
        elements = defaultdict(list)
        for part in self._main[0]:
            for element in part.select("[href], [src]"):
                elements[element.attr("href") or element.attr("src")].append(element)
        return elements


def _is_block(node: object) -> bool:
    return isinstance(node, Element) and node.tag in _BLOCKS


def _is_readme_copy(file: SourceFile, rivals: list[SourceFile], in_url: set[str]) -> bool:
    """A repository's README often repeats a page of its manual, and is not built."""
    return file.name.lower().startswith("readme.") and any(
        rival is not file
        and in_url.union(("index", "readme")).issuperset(words_of(PurePosixPath(rival.name).stem))
        and rival.wording.share_in(file.wording) >= ALIKE
        for rival in rivals
    )
