"""The choices that decide how much of a site a scan sees."""

from collections.abc import Iterable
from typing import NamedTuple

MARKDOWN = "markdown"  # starts each word of that command, so that one known file can hold a site's too
_NARROWING = "directory", "live", "--host=", "--exclude=", "--path-prefix=", "--entry=", "Disallow:", MARKDOWN


class ScanScope(NamedTuple):
    words: frozenset[str]  # the mode, flags such as --render, and the robots.txt rules that held it back

    @classmethod
    def of(cls, words: Iterable[str] | None) -> ScanScope | None:
        """None where it was not recorded."""
        return None if words is None else cls(frozenset(words))

    @property
    def is_shared(self) -> bool:
        """It is of both a scan and the `markdown` command."""
        return len({word.startswith(MARKDOWN) for word in self.words}) > 1

    def covers(self, other: ScanScope) -> bool:
        """Whether it sees all that the other does, for its own command."""
        other = self._own_part_of(other)
        return self._narrowing <= other.words and other._widening <= self.words

    def joined(self, other: ScanScope) -> ScanScope:
        """What a scan needs in order to cover both."""
        own = self._own_part_of(other)
        narrowing = self._narrowing & own.words if own.words else self._narrowing
        return ScanScope(narrowing | self._widening | own._widening | (other.words - own.words))

    def _own_part_of(self, other: ScanScope) -> ScanScope:
        is_markdown = MARKDOWN in self.words
        return ScanScope(frozenset(word for word in other.words if word.startswith(MARKDOWN) == is_markdown))

    @property
    def _narrowing(self) -> frozenset[str]:
        return frozenset(word for word in self.words if word.startswith(_NARROWING))

    @property
    def _widening(self) -> frozenset[str]:
        return self.words - self._narrowing
