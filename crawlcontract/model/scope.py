"""The choices that decide how much of a site a scan sees."""

from collections.abc import Iterable
from typing import NamedTuple

_MODES = "directory", "live", "markdown"
_NARROWING = *_MODES, "--host=", "--exclude=", "--path-prefix=", "--entry=", "Disallow:", "files:"


class ScanScope(NamedTuple):
    words: frozenset[str]  # the mode, flags such as --render, and the robots.txt rules that held it back

    @classmethod
    def of(cls, words: Iterable[str] | None) -> "ScanScope | None":
        """None where it was not recorded."""
        return None if words is None else cls(frozenset(words))

    def covers(self, other: "ScanScope") -> bool:
        """Whether it sees all that the other does."""
        return self._narrowing <= other.words and other._widening <= self.words

    def joined(self, other: "ScanScope") -> "ScanScope":
        """What a scan needs in order to cover both."""
        return ScanScope((self._narrowing & other.words) | self._widening | other._widening)

    @property
    def _narrowing(self) -> frozenset[str]:
        return frozenset(word for word in self.words if word.startswith(_NARROWING))

    @property
    def _widening(self) -> frozenset[str]:
        return self.words - self._narrowing
