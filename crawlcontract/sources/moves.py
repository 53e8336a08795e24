"""Finds the page, file or heading that the author's change took from an address, and where that is now."""

import posixpath
import re
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from crawlcontract.sources.addresses import Names, last_of, names_in
from crawlcontract.sources.change import Change
from crawlcontract.sources.checkout import Checkout
from crawlcontract.sources.headings import HeadingChanges
from crawlcontract.sources.page_files import FROM_THE_TOP, PageFiles, address_setting, names_of, shared_ending
from crawlcontract.sources.source_file import Position, SourceFile

_MODELS_TRIED = 20


class Move(NamedTuple):
    """A row of `facts.moves`."""

    url: str
    new_url: str | None
    old_file: str
    file: str
    line: int
    folder: str | None = None
    is_relative: bool = False


class Moves:
    def __init__(self, change: Change, checkout: Checkout, files: PageFiles) -> None:
        self._change, self._checkout, self._files, self._site = change, checkout, files, files.site
        self._is_empty = cache(lambda folder: not any(map(Path.is_file, (checkout.top / folder).rglob("*"))))
        self._heading_changes = cache(self._compare_headings)

    def of_address(self, url: str, named_files: set[str]) -> Move | None:
        """For a URL that is gone or redirects. `named_files` are what its links name, as paths of sources."""
        departed = self._departed.get(last_of(names_in(url)), [])
        found = [old for old in departed if old in named_files] or [
            old for old in departed if self._had(old, url)
        ]
        if len(found) != 1:
            return None
        old, new = found[0], self._change.new_names[found[0]]
        file = self._checkout.file(new)
        setting = address_setting(file) if file and old == new else None
        line = file.edit_at(file.settings[setting].offset).line if file and setting else None
        return Move(url, self._files.url_of(new), old, new, line or 1, self._lost_folder(old))

    def of_relative_link(self, url: str, page: str, path: str, edit: Position) -> Move | None:
        """For a link of a file that has moved, if it led somewhere from the file's old place."""
        old = self._change.old_names.get(edit.file, edit.file)
        if old == edit.file or re.match(r"/|\w+:", path) or self._change.has_touched(edit):
            return None
        named = named_file(old, path)
        found = {self._files.url_of(self._change.new_names.get(named, named))} - {None} or {
            self._url_now(names) for names in _named_from(page, old, edit.file, path)
        } - {None}
        return (
            Move(url, found.pop(), old, edit.file, edit.line or 1, is_relative=True)
            if len(found) == 1
            else None
        )

    def _url_now(self, names: Names) -> str | None:
        """Of what had a URL with these names before the change."""
        if move := self.of_address("/" + "/".join(names), set()):
            return move.new_url
        served = [url for url in self._site.urls_named(last_of(names)) if names_in(url) == names]
        return served[0] if len(served) == 1 else None

    def of_anchor(self, url: str, page: str) -> Move | None:
        """For a URL with a fragment that its page lacks."""
        file = self._file_of(page) if self._change.earlier else None
        if not file or file.name not in self._change.earlier:
            return None
        address, _, fragment = url.partition("#")
        if not (lost := self._heading_changes(file, page).fate_of(fragment)):
            return None
        new_url = lost.new_anchor and f"{address}#{lost.new_anchor}"
        return Move(url, new_url, self._change.earlier[file.name].name, file.name, lost.line)

    def _file_of(self, page: str) -> SourceFile | None:
        return self._files.own_file(page)

    def _compare_headings(self, file: SourceFile, page: str) -> HeadingChanges:
        built = self._site.snapshot.query(
            "SELECT anchor, text FROM headings WHERE url = ? ORDER BY position", [page]
        )
        return HeadingChanges(self._change.earlier[file.name], file, built)

    @cached_property
    def _departed(self) -> dict[str, list[str]]:
        """The files that may no longer make the address that they made, by its last name."""
        departed = defaultdict(list)
        for old, new in self._change.new_names.items():
            before = names_of(old, self._change.earlier.get(new))
            is_gone = not (self._checkout.top / new).exists()
            is_new = old == new and new not in self._change.earlier
            if is_gone or old != new or (not is_new and before != names_of(new, self._checkout.file(new))):
                departed[last_of(before)].append(old)
        return departed

    def _had(self, old: str, url: str) -> bool:
        """Whether the file made that URL. A file near it shows how paths become URLs."""
        new = self._change.new_names[old]
        names = names_of(old, self._change.earlier.get(new))
        if names[:1] == FROM_THE_TOP:
            return self._files.names_below_base(url, names) == names[1:]
        for model in [new, *self._neighbours(old)]:
            if model_url := self._files.url_of(model):
                in_file = names_of(model, self._checkout.file(model))
                in_url = self._files.names_below_base(model_url, in_file)
                shared = shared_ending(in_file, in_url)
                root, prefix = in_file[: len(in_file) - shared], in_url[: len(in_url) - shared]
                if names[: len(root)] == root:
                    is_alike = self._files.names_below_base(url, names) == prefix + names[len(root) :]
                    return is_alike and (
                        _has_numbers(model_url) or _has_numbers(old) or not _has_numbers(url)
                    )
        return self._files.is_spelt_out(url, names)

    def _neighbours(self, name: str) -> list[str]:
        """Files of its kind, the nearest first."""
        path = PurePosixPath(name)
        for folder in path.parents:
            if found := self._by_folder_and_suffix.get((folder, path.suffix)):
                return found[:_MODELS_TRIED]
        return []

    @cached_property
    def _by_folder_and_suffix(self) -> dict[tuple[PurePosixPath, str], list[str]]:
        files = defaultdict(list)
        for name in sorted(self._checkout.names, key=lambda name: (name.count("/"), name)):
            path = PurePosixPath(name)
            for folder in path.parents:
                files[folder, path.suffix].append(name)
        return files

    def _lost_folder(self, old: str) -> str | None:
        """The topmost folder of the file that the change left empty."""
        folders = [one for one in PurePosixPath(old).parents if self._is_empty(one)]
        return str(folders[-1]) if folders else None


def _has_numbers(address: str) -> bool:
    """As a post's URL has its date."""
    return any(map(str.isdigit, names_in(address)))


def named_file(holder: str, path: str) -> str:
    """The file that a relative path names, if it is read as a file's."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(holder), unquote(path)))


def _named_from(page: str, old: str, new: str, path: str) -> list[Names]:
    """The names of the URL that a relative path led to, before its page moved with its file."""
    in_url, in_new, in_old = names_in(page), names_in(new), names_in(old)
    shared = shared_ending(in_new, in_url)
    root = in_new[: len(in_new) - shared]
    if not shared or in_old[: len(root)] != root:
        return []
    was = in_url[:-shared] + in_old[len(root) :]
    as_folder, as_file = was, was[:-1]
    if not names_in(posixpath.basename(old)):  # an index
        folders = [as_folder]
    elif not names_in(posixpath.basename(new)):
        folders = [as_folder, as_file]
    else:
        folders = [as_folder if page.endswith("/") else as_file]
    ups = posixpath.normpath(path).split("/").count("..")
    return [folder[: max(len(folder) - ups, 0)] + names_in(path) for folder in folders]
