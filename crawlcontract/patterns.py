"""URL patterns: `*` stops at a slash, `**` does not, and all else is itself."""

import re

from crawlcontract import urls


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
        if not pattern.startswith(("/", "http://", "https://")):
            raise ValueError("it must start with /, http:// or https://")
        if "***" in pattern:
            raise ValueError("a wildcard is * or **")
        self.text = pattern
        self._is_path = pattern.startswith("/")
        self._glob = Glob(urls.encode_pattern(pattern))

    def matches(self, url: str) -> bool:
        if self._is_path:
            url = re.sub("^https?://[^/]*", "", url)
        address, mark, fragment = url.partition("#")
        if self._glob.matches(address):
            return True
        return bool(mark) and self._glob.matches(urls.encode_pattern(f"{address}#{fragment}"))
