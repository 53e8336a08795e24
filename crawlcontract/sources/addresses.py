"""Whether an address in a source can have become a reference of the build."""

import html
import re
from enum import IntEnum
from urllib.parse import unquote

from crawlcontract.sources.wording import words_of

_PAGE_SUFFIX = re.compile(r"\.(?:mdx?|markdown|rst|adoc|qmd|ipynb|html?)$")
_ORIGIN = re.compile(r"^(?:[a-z]+:)?//[^/]*")
_INDEX_NAMES = {"", ".", "..", "index", "_index", "readme"}


class Likeness(IntEnum):
    NONE = 0
    SLUG = 1  # a source file's name, with the same fragment
    ENDING = 2  # the URL's path ends as it does
    PATH = 3  # the URL's whole path, perhaps without the site's base
    WRITTEN = 4  # just as the build has it


def _parts(address: str) -> tuple[list[str], str]:
    """The names in a path, less what generators add or drop, and the fragment."""
    address, _, fragment = unquote(html.unescape(address)).lower().partition("#")
    path = _ORIGIN.sub("", address.partition("?")[0])
    names = (_PAGE_SUFFIX.sub("", name) for name in path.split("/"))
    return [name for name in names if name not in _INDEX_NAMES], fragment.replace("_", "-")


class Wanted:
    def __init__(self, url: str, written: str, site: str) -> None:
        self._written, self._base = written, _parts(site)[0]
        self._origin = url[: len(match[0])] if (match := _ORIGIN.match(url)) else ""
        self._is_external = not site.startswith(self._origin + "/")
        self._names, self._fragment = _parts(url)[0], _parts(written)[1]
        # Any file that writes the address has these words.
        clue = self._fragment or "".join(self._names[-1:]) or self._origin
        self.words = [word for word in words_of(clue) if word.isascii()] or words_of(clue)

    def likeness(self, address: str) -> Likeness:
        if address == self._written:
            return Likeness.WRITTEN
        names, fragment = _parts(address)
        origin = _ORIGIN.match(address.removeprefix("pathname://"))
        is_other_site = not self._origin.endswith(origin[0]) if origin else self._is_external
        if fragment != self._fragment or is_other_site or not re.search("[/.#]", address):
            return Likeness.NONE
        if self._names in (names, self._base + names) and (origin or "/" in address):
            return Likeness.PATH
        if not origin and (names or fragment) and names == self._names[len(self._names) - len(names) :]:
            return Likeness.ENDING
        is_source = _PAGE_SUFFIX.search(address.partition("#")[0]) and not origin
        return Likeness.SLUG if fragment and is_source else Likeness.NONE
