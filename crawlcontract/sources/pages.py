"""Finds the lines that wrote a part of one built page. Where two files are as likely, it names neither."""

import re
from collections.abc import Callable
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from crawlcontract.model.places import SourceLine
from crawlcontract.read.content import landmarks, main_parts, visible_text
from crawlcontract.read.tree import parse_page
from crawlcontract.sources.addresses import Likeness, Wanted
from crawlcontract.sources.checkout import Checkout
from crawlcontract.sources.source_file import SourceFile
from crawlcontract.sources.wording import Wording, words_of

_SHOWN = 0.3  # of a file's wording, for it to be a page's source
_ALIKE = 0.5  # for two texts to be versions of one


class Writing(NamedTuple):
    """The lines of one file that write an address."""

    file: SourceFile
    likeness: Likeness
    lines: list[int]


def writings(files: list[SourceFile], wanted: Wanted) -> list[Writing]:
    found = []
    for file in files:
        rated = [(wanted.likeness(address.text), address.line) for address in file.addresses]
        if best := max((likeness for likeness, _ in rated), default=Likeness.NONE):
            least = min(best, Likeness.PATH)
            found.append(Writing(file, best, [line for likeness, line in rated if likeness >= least]))
    return found


class BuiltPage:
    def __init__(self, url: str, body: Callable[[], bytes], checkout: Checkout, is_tracked: bool) -> None:
        self._url, self._body, self._checkout = url, body, checkout
        self.is_tracked = is_tracked

    @cached_property
    def _wording(self) -> Wording:
        root = parse_page(self._body(), "text/html").root
        return Wording.of(" ".join(map(visible_text, main_parts(root, landmarks(root)))))

    @cached_property
    def own_file(self) -> SourceFile | None:
        """The file that wrote most of its main content."""
        files = self._checkout.resembling(self._wording.words)
        best = self._best([file for file in files if self._shows(file)])
        return best if best and self._wording.share_in(best.wording) >= _SHOWN / 2 else None

    def content_lines(self, found: list[Writing]) -> list[SourceLine]:
        """Those of its own file, or of a file that it includes."""
        shown = {
            one.file: one
            for one in found
            if self._shows(one.file) or (one.file.is_prose and self._shows_passage(one))
        }
        own = self.own_file if shown else None
        if own and own not in shown:  # another version of its file is not included in it
            shown = {file: one for file, one in shown.items() if file.wording.share_in(own.wording) < _ALIKE}
        file = own if own in shown else self._best(list(shown))
        return [SourceLine(file.name, line) for line in shown[file].lines] if file else []

    def declaring_line(self, keyword: str, wanted: Wanted | None = None) -> SourceLine | None:
        """The one line of its own file that asks for a tag, as front matter does."""
        if not (file := self.own_file):
            return None
        setting = re.compile(
            rf"^\s*[\w:.-]*\s*(?:{keyword})[\w-]*\s*[:=]|(?:[:=]|<\w.*)\W*\b(?:{keyword})", re.I
        )
        lines = {number for number, line in enumerate(file.lines, 1) if setting.search(line)}
        if wanted:
            lines &= {line for one in writings([file], wanted) for line in one.lines}
        return SourceLine(file.name, lines.pop()) if len(lines) == 1 else None

    def _shows(self, file: SourceFile) -> bool:
        # Beside a tracked page, other HTML is a copy and no source.
        return (file.is_prose or not self.is_tracked) and file.wording.share_in(self._wording) >= _SHOWN

    def _shows_passage(self, writing: Writing) -> bool:
        return any(writing.file.passage(line).share_in(self._wording) > _ALIKE for line in writing.lines)

    def _best(self, files: list[SourceFile]) -> SourceFile | None:
        """By wording, and between equal versions by the folders that the URL names."""
        in_url = set(words_of(self._url))
        files = [file for file in files if not _is_readme_copy(file, files, in_url)]
        ranked = sorted(
            (file.wording.fit(self._wording), len(in_url.intersection(words_of(file.name))), file)
            for file in files
        )
        is_clear = len(ranked) == 1 or (ranked and ranked[-1][:2] != ranked[-2][:2])
        return ranked[-1][2] if is_clear else None


def _is_readme_copy(file: SourceFile, rivals: list[SourceFile], in_url: set[str]) -> bool:
    """A repository's README often repeats a page of its manual, and is not built."""
    return file.name.lower().startswith("readme.") and any(
        rival is not file
        and in_url.union(("index", "readme")).issuperset(words_of(PurePosixPath(rival.name).stem))
        and rival.wording.share_in(file.wording) >= _ALIKE
        for rival in rivals
    )


def template_line(found: list[Writing], text: str | None, is_content: bool) -> SourceLine | None:
    """The one line of a template, a data file or a configuration that writes the whole address."""
    exact = [one for one in found if one.likeness >= Likeness.PATH]
    if is_content and any(one.file.is_prose for one in exact):
        return None
    label = set(words_of(text or ""))
    lines = [(one.file, line) for one in exact if not one.file.is_prose for line in one.lines]
    labelled = [(file, line) for file, line in lines if label and label <= set(words_of(file.near(line, 3)))]
    in_tags = [
        (file, line) for file, line in lines if re.search(r"(?:href|src|to)\s*[=:]|url\(", file.near(line, 0))
    ]
    likely = set(labelled or (in_tags if label else lines))
    return next((SourceLine(file.name, line) for file, line in likely if len(likely) == 1), None)
