"""Whether an address in a source can have become a reference of the build."""

import html
import re
from enum import IntEnum
from functools import lru_cache
from urllib.parse import unquote

from crawlcontract.sources.wording import words_of

Names = tuple[str, ...]
_PAGE_SUFFIX = re.compile(r"\.(?:mdx?|markdown|rst|adoc|qmd|ipynb|html?|njk|liquid|astro|[jt]sx)$")
_ORIGIN = re.compile(r"^(?:[a-z]+:)?//[^/]*")
# A date or a number that orders files, and that URLs leave out.
_ORDINAL = re.compile(r"^(?:\d{4}-\d\d-\d\d-|\d{1,3}[-_](?=\D)|_)")
_INDEX_NAMES = {"", ".", "..", "index", "readme"}


class Likeness(IntEnum):
    NONE = 0
    SLUG = 1  # a source file's name, whose page has another path
    ENDING = 2  # the URL's path ends as it does
    PATH = 3  # the URL's whole path, perhaps without the site's base
    WRITTEN = 4  # just as the build has it


@lru_cache(maxsize=50_000)
def names_in(address: str) -> Names:
    """The names in the path of an address or of a file, less what generators add or drop."""
    path = _ORIGIN.sub("", unquote(html.unescape(address)).lower().partition("#")[0].partition("?")[0])
    names = (_ORDINAL.sub("", _PAGE_SUFFIX.sub("", name)) for name in path.split("/"))
    return tuple(name for name in names if name not in _INDEX_NAMES)


def last_of(names: Names) -> str:
    """Empty for the top of a site."""
    return names[-1] if names else ""


def fragment_of(address: str) -> str:
    return unquote(html.unescape(address.partition("#")[2])).lower().replace("_", "-")


def clue_of(address: str) -> tuple[str, str]:
    """What an address keeps in any build: its fragment, or else its last name."""
    fragment = fragment_of(address) if "#" in address else ""
    return ("#", fragment) if fragment else ("/", last_of(names_in(address)))


def names_a_source(address: str) -> bool:
    return bool(_PAGE_SUFFIX.search(address.partition("#")[0])) and not _ORIGIN.match(address)


class Wanted:
    def __init__(self, url: str, written: str, site: str) -> None:
        self.written, self._base, self._names = written, names_in(site), names_in(url)
        self._origin = match[0] if (match := _ORIGIN.match(url)) else ""
        self.is_external = not site.startswith(self._origin + "/")
        self.clues = {clue_of(written), clue_of(f"{url}#{written.partition('#')[2]}")}
        self.endings = {names_in(written), *(self._names[start:] for start in range(len(self._names) + 1))}
        # Any file that writes the address has these words.
        words = words_of(clue_of(written)[1] or last_of(self._names) or self._origin)
        self.words = [word for word in words if word.isascii()] or words
        # `../` and `../index.md` have none of them.
        self.is_nameless = not clue_of(written)[1] and not re.match(r"/|\w+:", written)

    def likeness(self, address: str, has_base: bool = False) -> Likeness:
        """For an address with one of its clues."""
        if address == self.written:
            return Likeness.WRITTEN
        names, origin = names_in(address), _ORIGIN.match(address.removeprefix("pathname://"))
        is_other_site = not self._origin.endswith(origin[0]) if origin else self.is_external
        if is_other_site or not (has_base or re.search("[/.#]", address)):
            return Likeness.NONE
        if self._names in (names, self._base + names) and (origin or has_base or "/" in address):
            return Likeness.PATH
        if not origin and (names or "#" in address) and names == self._names[len(self._names) - len(names) :]:
            return Likeness.ENDING
        is_slug = "#" in address or has_base
        return Likeness.SLUG if is_slug and names_a_source(address) else Likeness.NONE
