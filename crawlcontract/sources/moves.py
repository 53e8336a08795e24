"""Finds the page, file or heading that the author's change took from an address, and where that is now."""

import re
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from crawlcontract.sources.addresses import Names, last_of, names_in
from crawlcontract.sources.change import Change
from crawlcontract.sources.checkout import Checkout
from crawlcontract.sources.headings import HeadingChanges
from crawlcontract.sources.pages import BuiltPage, BuiltSite
from crawlcontract.sources.source_file import SourceFile

_ADDRESS_SETTINGS = "permalink", "url", "slug", "id"
_FROM_THE_TOP = ("/",)  # starts the names of a file whose front matter sets its whole path
_MODELS_TRIED = 20


class Move(NamedTuple):
    """A row of `facts.moves`."""

    url: str
    new_url: str | None
    old_file: str
    file: str
    line: int
    folder: str | None = None


class Moves:
    def __init__(self, change: Change, checkout: Checkout, site: BuiltSite) -> None:
        self._change, self._checkout, self._site = change, checkout, site
        self._url_of = cache(self._find_url)
        self._own_file = cache(lambda url: BuiltPage(url, site).own_file)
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
        setting = _address_setting(file) if file and old == new else None
        line = file.edit_at(file.settings[setting].offset).line if file and setting else None
        return Move(url, self._url_of(new), old, new, line or 1, self._lost_folder(old))

    def of_anchor(self, url: str, page: str) -> Move | None:
        """For a URL with a fragment that its page lacks."""
        file = self._own_file(page) if self._change.earlier else None
        if not file or file.name not in self._change.earlier:
            return None
        address, _, fragment = url.partition("#")
        if not (lost := self._heading_changes(file, page).fate_of(fragment)):
            return None
        new_url = lost.new_anchor and f"{address}#{lost.new_anchor}"
        return Move(url, new_url, self._change.earlier[file.name].name, file.name, lost.line)

    def _compare_headings(self, file: SourceFile, page: str) -> HeadingChanges:
        built = self._site.snapshot.query(
            "SELECT anchor, text FROM headings WHERE url = ? ORDER BY position", [page]
        )
        return HeadingChanges(self._change.earlier[file.name], file, built)

    @cached_property
    def _departed(self) -> dict[str, list[str]]:
        """The files that no longer make the address that they made, by its last name."""
        departed = defaultdict(list)
        for old, new in self._change.new_names.items():
            before = _names_of(old, self._change.earlier.get(new))
            is_gone = not (self._checkout.top / new).exists()
            is_new = old == new and new not in self._change.earlier
            if is_gone or (not is_new and before != _names_of(new, self._checkout.file(new))):
                departed[last_of(before)].append(old)
        return departed

    def _had(self, old: str, url: str) -> bool:
        """Whether the file made that URL. A file near it shows how paths become URLs."""
        new = self._change.new_names[old]
        names = _names_of(old, self._change.earlier.get(new))
        if names[:1] == _FROM_THE_TOP:
            return self._names_below_base(url, names) == names[1:]
        for model in [new, *self._neighbours(old)]:
            if model_url := self._url_of(model):
                in_file = _names_of(model, self._checkout.file(model))
                in_url = self._names_below_base(model_url, in_file)
                shared = _shared_ending(in_file, in_url)
                root, prefix = in_file[: len(in_file) - shared], in_url[: len(in_url) - shared]
                if names[: len(root)] == root:
                    return self._names_below_base(url, names) == prefix + names[len(root) :]
        return self._is_spelt_out(url, names)

    def _is_spelt_out(self, url: str, in_file: Names) -> bool:
        """The file's path has all that the URL has."""
        in_url = self._names_below_base(url, in_file)
        return _shared_ending(in_file, in_url) == len(in_url) > 0

    def _names_below_base(self, url: str, in_file: Names) -> Names:
        """Without numbers if the file's path has none, since a post's date may be only in its URL."""
        names = names_in(url)[len(names_in(self._site.snapshot.scan["site"])) :]
        return (
            names if any(map(str.isdigit, in_file)) else tuple(name for name in names if not name.isdigit())
        )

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

    def _find_url(self, name: str) -> str | None:
        if not (self._checkout.top / name).exists():
            return None
        file = self._checkout.file(name)
        names = _names_of(name, file)
        urls = self._site.urls_named(last_of(names))
        ranked = sorted(urls, key=lambda url: (-_shared_ending(names, names_in(url)), len(url)))
        for url in ranked[:_MODELS_TRIED] if file and file.is_prose else ():
            if self._own_file(url) is file:
                return url
        # A picture or a short page has too few words to be known by.
        return next((url for url in ranked if self._is_spelt_out(url, names)), None)

    def _lost_folder(self, old: str) -> str | None:
        """The topmost folder of the file that the change left empty."""
        folders = [one for one in PurePosixPath(old).parents if self._is_empty(one)]
        return str(folders[-1]) if folders else None


def _names_of(name: str, file: SourceFile | None) -> Names:
    """The names that a file gives to its URL. Front matter may set the last, or all."""
    names = names_in(name)
    if file and (setting := _address_setting(file)):
        value = file.settings[setting].value
        is_whole = setting in ("permalink", "url")
        names = _FROM_THE_TOP + names_in(value) if is_whole else names[:-1] + names_in(value)
    return names


def _address_setting(file: SourceFile) -> str | None:
    values = {name: file.settings[name].value for name in _ADDRESS_SETTINGS if name in file.settings}
    return next((name for name, value in values.items() if re.fullmatch(r"[\w/.%-]+", value)), None)


def _shared_ending(one: Names, other: Names) -> int:
    pairs = zip(reversed(one), reversed(other), strict=False)
    return next((count for count, (a, b) in enumerate(pairs) if a != b), min(len(one), len(other)))
