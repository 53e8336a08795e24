"""Finds the page, file or heading that the author's change took from an address, and where that is now."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from functools import cache, cached_property
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from crawlcontract.sources.addresses import names_in
from crawlcontract.sources.change import Change
from crawlcontract.sources.checkout import Checkout
from crawlcontract.sources.pages import BuiltPage, BuiltSite
from crawlcontract.sources.source_file import SourceFile
from crawlcontract.sources.wording import words_of

Names = tuple[str, ...]
_ADDRESS_SETTINGS = "permalink", "url", "slug", "id"
_HEADING = re.compile(r"^(?:#{1,6}|={1,6}) +\S.*|^\S.*(?=\n(?:={3,}|-{3,}|~{3,}|\^{3,}) *$)|<h\d\b.*", re.M)
_OWN_ID = re.compile(r"""\{:? ?#([^\s}]+)[^}\n]*\}|\bid=["']([^"']+)""")
_MARKUP = re.compile(r"<[^<>]*>|\]\([^()]*\)")
_MODELS_TRIED = 20


class Move(NamedTuple):
    """A row of `facts.moves`."""

    url: str
    new_url: str | None
    old_file: str
    file: str
    line: int
    folder: str | None = None


class _Heading(NamedTuple):
    offset: int
    text: str  # its letters and digits
    anchor: str  # those of the id that it sets, or else its text


class Moves:
    def __init__(self, change: Change, checkout: Checkout, site: BuiltSite) -> None:
        self._change, self._checkout, self._site = change, checkout, site
        self._url_of = cache(self._find_url)
        self._own_file = cache(lambda url: BuiltPage(url, site).own_file)
        self._headings_of = cache(self._find_headings)

    def of_address(self, url: str, named_files: set[str]) -> Move | None:
        """For a URL that is gone or redirects. `named_files` are what its links name, as paths of sources."""
        names = _without_numbers(names_in(url))
        departed = self._departed.get("".join(names[-1:]), [])
        found = [old for old in departed if old in named_files] or [
            old for old in departed if self._old_names(old) == names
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
        old_file, successors = self._change.earlier[file.name], self._headings_of(file.name)
        address, _, fragment = url.partition("#")
        if _letters(fragment) not in successors:
            return None
        successor, offset = successors[_letters(fragment)]
        anchors = self._site.snapshot.query("SELECT anchor, text FROM headings WHERE url = ?", [page])
        named = [
            one["anchor"]
            for one in anchors
            if successor and one["anchor"] and _letters(one["anchor"]) == successor.anchor
        ] or [one["anchor"] for one in anchors if successor and _letters(one["text"] or "") == successor.text]
        new_url = f"{address}#{named[0]}" if len(named) == 1 and named[0] else None
        return Move(url, new_url, old_file.name, file.name, file.edit_at(offset).line or 1)

    def _find_headings(self, name: str) -> dict[str, tuple[_Heading | None, int]]:
        """For each anchor that the file lost: the heading in its place, if one is, and that place."""
        file, old_file = self._checkout.file(name), self._change.earlier[name]
        assert file is not None
        before, after = _headings(old_file), _headings(file)
        matcher = SequenceMatcher(None, [one.anchor for one in before], [one.anchor for one in after], False)
        kept, lost = {one.anchor for one in after}, dict[str, tuple[_Heading | None, int]]()
        for _, old_start, old_end, start, end in matcher.get_opcodes():
            for turn, heading in enumerate(before[old_start:old_end]):
                if heading.anchor in kept:
                    continue
                if end - start == old_end - old_start:
                    lost[heading.anchor] = after[start + turn], after[start + turn].offset
                else:
                    lost[heading.anchor] = None, _offset_of_cut(old_file.text, heading.offset, file.text)
        return lost

    @cached_property
    def _departed(self) -> dict[str, list[str]]:
        """The files that no longer make the address that they made, by its last name."""
        departed = defaultdict(list)
        for old, new in self._change.new_names.items():
            before = _names_of(old, self._change.earlier.get(new))
            is_gone = not (self._checkout.top / new).exists()
            is_new = old == new and new not in self._change.earlier
            if is_gone or (not is_new and before != _names_of(new, self._checkout.file(new))):
                departed["".join(before[-1:])].append(old)
        return departed

    def _old_names(self, old: str) -> Names | None:
        """Those in the URL that the file had. A file near it shows how paths become URLs."""
        new = self._change.new_names[old]
        names = _names_of(old, self._change.earlier.get(new))
        for model in [new, *self._neighbours(old)]:
            if url := self._url_of(model):
                in_file, in_url = (
                    _names_of(model, self._checkout.file(model)),
                    _without_numbers(names_in(url)),
                )
                shared = _shared_ending(in_file, in_url)
                root, prefix = in_file[: len(in_file) - shared], in_url[: len(in_url) - shared]
                if names[0] == "/":
                    return names_in(self._site.snapshot.scan["site"]) + names[1:]
                if names[: len(root)] == root:
                    return prefix + names[len(root) :]
        return None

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
        urls = self._site.urls_named("".join(names[-1:]))
        ranked = sorted(urls, key=lambda url: (-_shared_ending(names, names_in(url)), len(url)))
        if file and file.is_prose and len(file.wording.runs) > 10:
            return next((url for url in ranked[:_MODELS_TRIED] if self._own_file(url) is file), None)
        return next(iter(ranked), None)

    def _lost_folder(self, old: str) -> str | None:
        """The topmost folder of the file that the change left empty."""
        folders = [one for one in PurePosixPath(old).parents if one not in self._folders]
        return str(folders[-1]) if folders else None

    @cached_property
    def _folders(self) -> set[PurePosixPath]:
        return {folder for folder, _ in self._by_folder_and_suffix if (self._checkout.top / folder).exists()}


def _names_of(name: str, file: SourceFile | None) -> Names:
    """The names that a file gives to its URL. They start with `/` where front matter sets the whole path."""
    names = names_in(name)
    if file and (setting := _address_setting(file)):
        value = file.settings[setting].value
        is_whole = setting in ("permalink", "url")
        names = ("/", *names_in(value)) if is_whole else names[:-1] + names_in(value)
    return _without_numbers(names)


def _address_setting(file: SourceFile) -> str | None:
    values = {name: file.settings[name].value for name in _ADDRESS_SETTINGS if name in file.settings}
    return next((name for name, value in values.items() if re.fullmatch(r"[\w/.%-]+", value)), None)


def _without_numbers(names: Names) -> Names:
    """A post's date is in its URL, and not always in its path."""
    return tuple(name for name in names if not name.isdigit())


def _shared_ending(one: Names, other: Names) -> int:
    pairs = zip(reversed(one), reversed(other), strict=False)
    return next((count for count, (a, b) in enumerate(pairs) if a != b), min(len(one), len(other)))


def _headings(file: SourceFile) -> list[_Heading]:
    headings = []
    for match in _HEADING.finditer(file.masked):
        line = _line_at(file.text, match.start())
        own_id, text = _OWN_ID.search(line), _letters(_OWN_ID.sub("", _MARKUP.sub("", line)))
        headings.append(_Heading(match.start(), text, _letters(own_id[1] or own_id[2]) if own_id else text))
    return headings


def _line_at(text: str, offset: int) -> str:
    """With the code in it, which is part of a heading."""
    return text[offset : offset + 500].partition("\n")[0]


def _letters(text: str) -> str:
    """Generators differ in what they make of the rest."""
    return "".join(words_of(unquote(text)))


def _offset_of_cut(old: str, offset: int, new: str) -> int:
    """Where a deleted passage stood: after the last line before it that is still there."""
    lines = (line for line in reversed(old[:offset].split("\n")[-50:]) if len(line) > 10)
    return next((min(new.index(line) + len(line) + 1, len(new) - 1) for line in lines if line in new), 0)
