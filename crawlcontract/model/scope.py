"""The choices that decide how much of a site a scan sees."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import quote

_WIDENING = "--render", "--urls="


class ScanScope(NamedTuple):
    words: frozenset[str]  # the mode, and such flags as --exclude=/admin/**

    @classmethod
    def of(cls, scan: Mapping[str, Any]) -> "ScanScope":
        """From the row of the `scan` relation."""
        words = [scan["mode"], *(f"--exclude={pattern}" for pattern in scan["excluded_patterns"])]
        words += [f"--urls={name}" for name in scan["lists"]]
        if scan["path_prefix"]:
            words.append(f"--path-prefix={scan['path_prefix']}")
        if scan["rendered"]:
            words.append("--render")
        return cls(frozenset(quote(word, safe="/*?=&:%") for word in words))

    def covers(self, other: "ScanScope") -> bool:
        """Whether it sees all that the other does."""
        return self._narrowing <= other.words and other._widening <= self.words

    def joined(self, other: "ScanScope") -> "ScanScope":
        """What a scan needs in order to cover both."""
        return ScanScope((self._narrowing & other.words) | self._widening | other._widening)

    @property
    def _widening(self) -> frozenset[str]:
        return frozenset(word for word in self.words if word.startswith(_WIDENING))

    @property
    def _narrowing(self) -> frozenset[str]:
        return self.words - self._widening
