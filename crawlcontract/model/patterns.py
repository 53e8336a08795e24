"""URL patterns: `*` stops at a slash, `**` does not, and all else is itself."""

import re
from collections import defaultdict
from collections.abc import Iterable

from crawlcontract.model import urls

_CLUE_LENGTH = 4


class PatternIndex[Item]:
    """Finds, in their order, the few of thousands of patterns that a text may match.

    Each is filed under the rarest few letters of its literal pieces, which any match must contain.
    """

    def __init__(self, items: Iterable[tuple[Iterable[str], Item]]) -> None:
        self._items: list[Item] = []
        self._by_clue: dict[str, list[int]] = defaultdict(list)
        for pieces, item in items:
            clues = [clue for piece in pieces for clue in _clues(piece)]
            rarest = min(clues, key=lambda clue: len(self._by_clue.get(clue, ())), default="")
            self._by_clue[rarest].append(len(self._items))
            self._items.append(item)

    def candidates(self, text: str) -> list[Item]:
        if len(self._items) < 8:  # trying them is quicker
            return self._items
        clues = self._by_clue.keys() & ["", *_clues(text)]
        return [self._items[index] for index in sorted(i for clue in clues for i in self._by_clue[clue])]


def _clues(text: str) -> list[str]:
    return [text[start : start + _CLUE_LENGTH] for start in range(len(text) - _CLUE_LENGTH + 1)]


class Glob:
    """Tracks each position that the pattern can have reached, so that it never backtracks."""

    def __init__(self, pattern: str) -> None:
        self._head, *self._pieces = re.split(r"(\*+)", pattern)

    def matches(self, text: str) -> bool:
        if not text.startswith(self._head):
            return False
        positions = [len(self._head)]
        for stars, literal in zip(self._pieces[::2], self._pieces[1::2], strict=True):
            reached: list[int] = []
            stop = -1
            for start in positions:
                if start <= stop:
                    continue
                slash = text.find("/", start) if stars == "*" else -1
                stop = len(text) if slash < 0 else slash
                while (found := text.find(literal, start, stop + len(literal))) >= 0:
                    reached.append(found + len(literal))
                    start = found + 1
            positions = reached
        return len(text) in positions


class UrlPattern:
    """A policy's pattern for a whole URL, or for its path and query, with or without the fragment."""

    def __init__(self, pattern: str) -> None:
        if not pattern.startswith(("/", "http://", "https://", "repo:/")):
            raise ValueError("it must start with /, http://, https:// or repo:/")
        if "***" in pattern:
            raise ValueError("a wildcard is * or **")
        self.text = pattern
        self._is_path = pattern.startswith("/")
        self.literals = re.split(r"[*#]+", urls.encode_pattern(pattern))
        self._glob = Glob(urls.encode_pattern(pattern))

    @property
    def regex(self) -> str:
        """The same pattern for SQL, whose regular expressions never backtrack."""
        wildcards = {"*": "[^/]*", "**": ".*"}
        pieces = re.split(r"(\*+)", urls.encode_pattern(self.text))
        return "https?://[^/]*" * self._is_path + "".join(
            wildcards.get(one) or re.escape(one) for one in pieces
        )

    def matches(self, url: str) -> bool:
        if self._is_path:
            url = re.sub("^https?://[^/]*", "", url)
        address, mark, fragment = url.partition("#")
        if self._glob.matches(address):
            return True
        return bool(mark) and self._glob.matches(urls.encode_pattern(f"{address}#{fragment}"))


def any_of(patterns: Iterable[str]) -> str | None:
    """One regular expression for SQL, or None if there is no pattern."""
    return "|".join(UrlPattern(pattern).regex for pattern in patterns) or None


class UrlPatterns[Item]:
    """Many patterns, each with an item that it stands for."""

    def __init__(self, items: Iterable[tuple[str, Item]]) -> None:
        compiled = [(UrlPattern(pattern), item) for pattern, item in items]
        self._index = PatternIndex((pattern.literals, (pattern, item)) for pattern, item in compiled)

    def matching(self, url: str) -> list[Item]:
        url = urls.normalize_escapes(url)
        candidates = self._index.candidates(f"{url} {urls.encode_pattern(url)}" if "#" in url else url)
        return [item for pattern, item in candidates if pattern.matches(url)]
