"""Makes the edits of one file. The snapshot may be a stranger's, so each is checked again."""

import os
from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from crawlcontract.fixes.literals import Left, literal_at
from crawlcontract.fixes.saved_file import SavedFile
from crawlcontract.fixes.vetting import is_only_an_address, require_source
from crawlcontract.judge.findings import Fix
from crawlcontract.model.decoding import decoded
from crawlcontract.sources.checkout import Checkout
from crawlcontract.sources.git import Git
from crawlcontract.sources.source_file import SourceFile

Spot = tuple[int, int]  # a line and a column


class Changed(Left):
    def __init__(self) -> None:
        super().__init__("the file has changed since the scan; build and scan again")


class FileEdit(NamedTuple):
    name: str
    before: bytes
    after: bytes
    addresses: int


class Editor:
    def __init__(self, top: Path, is_repository: bool) -> None:
        self._top, self._is_repository = top, is_repository

    def edit(self, name: str, known: list[Fix], wanted: list[Fix]) -> FileEdit:
        """`known` are all of the file's fixes, of which an earlier run may have made some."""
        body = self._body(name)
        try:
            made, scanned = _undone(SavedFile(body), known)
            file = SourceFile(name, decoded(scanned))
            if any(fix.digest != file.digest for fix in wanted):
                raise Changed
            chosen = _furthest([*made, *wanted])
            for (line, column), fix in chosen.items():
                address = file.address_at(line, column)
                if (
                    not address
                    or literal_at(file, address).text != fix.old
                    or not is_only_an_address(fix.old, fix.new)
                ):
                    raise Left("the snapshot asks for an edit that is not one address in place of another")
            after = SavedFile(scanned).edited({spot: (fix.old, fix.new) for spot, fix in chosen.items()})
        except UnicodeError, LookupError:
            raise Left("the file's encoding is not certain, or cannot hold the new address") from None
        return FileEdit(name, body, after, len(chosen.items() - _furthest(made).items()))

    def _body(self, name: str) -> bytes:
        path = self._top / name
        if self._is_repository and not os.path.lexists(path):
            raise Changed
        if name not in self._tracked.names:
            raise Left("git does not track the file here; run this in the checkout that was scanned")
        require_source(name)
        if path.resolve() != path:
            raise Left("the file is reached through a symbolic link")
        if (body := self._tracked.body(name)) is None:
            raise Changed
        return body

    @cached_property
    def _tracked(self) -> Checkout:
        return Checkout(
            self._top, Git(self._top).names("ls-files", "-z") if self._is_repository else (), None
        )


def _undone(file: SavedFile, known: list[Fix]) -> tuple[list[Fix], bytes]:
    """The fixes that the file has already, and the file without them."""
    by_spot = defaultdict(list)
    for fix in known:
        by_spot[fix.line, fix.column].append(fix)
    made, undoing, shifts = [], {}, defaultdict[int, int](int)
    for (line, column), fixes in sorted(by_spot.items()):
        column += shifts[line]
        # One text may start with another, as `/docs/` does with `/docs`.
        present = [one for one in fixes if file.line(line).startswith(one.new, column - 1)]
        if not present:
            continue
        fix = max(present, key=lambda one: len(one.new))
        if len(fix.new) > len(fix.old) or not file.line(line).startswith(fix.old, column - 1):
            made.append(fix)
            undoing[line, column] = fix.new, fix.old
            shifts[line] += len(fix.new) - len(fix.old)
    return made, file.edited(undoing)


def _furthest(fixes: list[Fix]) -> dict[Spot, Fix]:
    """Where an address has a fix for its anchor and another for its path, the second has both."""
    by_spot = defaultdict(set)
    for fix in fixes:
        by_spot[fix.line, fix.column].add(fix)
    return {spot: max(found, key=lambda fix: (fix.changes_path, fix.safe)) for spot, found in by_spot.items()}
