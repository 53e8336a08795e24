"""A build's redirect, rewrite and header rules, in one form for all hosts."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from crawlcontract.model import urls
from crawlcontract.model.exchange import Header

_PLACEHOLDER = re.compile(r":([A-Za-z_]\w*)[*+]?|\$(\d)")


@dataclass(frozen=True)
class PathPattern:
    prefix: str  # the text before its first wildcard
    regex: str  # in the syntax that Python and DuckDB share
    names: tuple[str, ...] = ()  # of the regex's groups

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.regex)

    def match(self, path: str) -> tuple[str, ...] | None:
        match = self._compiled.fullmatch(path)
        return match.groups("") if match else None

    def fill(self, target: str, values: tuple[str, ...]) -> str:
        by_name = {str(number): value for number, value in enumerate(values, 1)}
        by_name.update(zip(self.names, values, strict=False))
        return _PLACEHOLDER.sub(lambda name: by_name.get(name[1] or name[2], name[0]), target)


Wildcard = Callable[[re.Match[str]], tuple[str, str]]


def path_pattern(source: str, wildcards: re.Pattern[str], meaning: Wildcard) -> PathPattern | None:
    """`meaning` gives a wildcard's name and regex. A pattern that could backtrack for long is None."""
    regex, position = "", 0
    names: list[str] = []
    for wildcard in wildcards.finditer(source):
        name, piece = meaning(wildcard)
        if names and "/" not in source[position : wildcard.start() + 1]:
            return None
        regex += re.escape(urls.encode_pattern(source[position : wildcard.start()])) + piece
        names.append(name)
        position = wildcard.end()
    if regex.count("(.") > 1 or len(names) > 9:
        return None
    prefix = urls.encode_pattern(wildcards.split(source)[0])
    return PathPattern(prefix, regex + re.escape(urls.encode_pattern(source[position:])), tuple(names))


def anything_under(source: str) -> PathPattern:
    """All that a pattern which cannot be modelled might match."""
    prefix = urls.encode_pattern(re.split(r"[:*(]", source)[0])
    return PathPattern(prefix, re.escape(prefix) + "(.*)", ("splat",))


class HostRule(NamedTuple):
    source: PathPattern
    target: str
    status: int | None  # None where the rule cannot be modelled
    forced: bool  # applies even where a file exists
    file: str
    line: int | None


class RedirectPattern(NamedTuple):
    prefix: str
    regex: str
    target: str
    status: int | None  # None where the rule cannot be modelled


class HeaderBlock(NamedTuple):
    prefix: str
    matches: Callable[[str], object]
    headers: list[Header]
    removed: list[str]


@dataclass
class Config:
    """What a build's own files tell its host."""

    variant: str = ""  # picks the host's row in the table of spellings
    rules: list[HostRule] = field(default_factory=list)
    blocks: list[HeaderBlock] = field(default_factory=list)
    gaps: list[tuple[str, str]] = field(default_factory=list)


Item = TypeVar("Item")


class PrefixIndex(Generic[Item]):
    """Finds, in their order, the few of thousands of rules whose prefix a path has."""

    def __init__(self, items: Iterable[tuple[str, Item]]) -> None:
        self._items: dict[str, list[tuple[int, Item]]] = defaultdict(list)
        for position, (prefix, item) in enumerate(items):
            self._items[prefix.rstrip("/")].append((position, item))
        self._lengths = sorted({len(prefix) for prefix in self._items})

    def candidates(self, path: str) -> list[Item]:
        prefixes = (path[:length] for length in self._lengths if length <= len(path))
        return [
            item for _, item in sorted(pair for prefix in prefixes for pair in self._items.get(prefix, ()))
        ]
