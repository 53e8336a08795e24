"""A host's redirects, rewrites and headers in one form. Scans and diffs both evaluate them here."""

import re
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote

lazy import regex

from crawlcontract.model import limits, urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import Header
from crawlcontract.model.patterns import PatternIndex

_REFERENCE = re.compile(r"\\(\d)|\\\{(\w+)\}")
_QUICK_SECONDS = 0.005


class QueryCondition(NamedTuple):
    key: str
    regex: str  # for its value
    is_wanted: bool = True  # False if the rule applies only where there is no such parameter
    name: str | None = None  # under which the target can use the value


@dataclass(frozen=True)
class HostRule:
    regex: str  # for the whole path
    prefix: str = ""  # text that every matching path has, less any trailing slash
    target: str = ""  # `\\1` or `\\{name}` stands for a group of the regex
    status: int | None = None  # 200 rewrites. None leaves the URL to a proxy or a function
    source: str = ""  # as it is written
    file: str | None = None  # None for what the host does by itself
    line: int | None = None
    is_literal: bool = False  # `prefix` is the very path
    is_forced: bool = False  # it applies even where a file exists
    query: tuple[QueryCondition, ...] = ()
    headers: tuple[Header, ...] = ()
    removed_headers: tuple[str, ...] = ()

    @property
    def is_redirect(self) -> bool:
        return (self.status or 0) // 100 == 3

    @property
    def has_fixed_target(self) -> bool:
        return not _REFERENCE.search(self.target)


class Match(NamedTuple):
    rule: HostRule
    values: dict[str, str]

    def fill(self, template: str) -> str:
        return _REFERENCE.sub(lambda name: self.values.get(name[1] or name[2], ""), template)

    @property
    def target(self) -> str:
        return self.fill(self.rule.target)

    def location(self, query: str) -> str:
        """A redirect passes the query on, unless it has one of its own or has consumed this one."""
        address, mark, fragment = self.target.partition("#")
        if address.startswith("//") and not self.rule.target.startswith("//"):  # a group was empty
            address = "/" + address.lstrip("/")
        keeps_query = query and "?" not in address and not any(one.name for one in self.rule.query)
        return address + (f"?{query}" if keeps_query else "") + mark + fragment


class HostRules:
    def __init__(self, rules: Iterable[HostRule] = ()) -> None:
        self.all = list(rules)
        self._index = PatternIndex(([rule.prefix.rstrip("/")], rule) for rule in self.all)
        self._seconds_left = float(limits.PATTERN_SECONDS)

    def matches(self, path: str, query: str = "") -> Iterator[Match]:
        for rule in self._index.candidates(path):
            values = {} if rule.is_literal and path == rule.prefix else self._groups(rule, rule.regex, path)
            if values is not None and self._meets_query(rule, query, values):
                yield Match(rule, values)

    def first(self, path: str, query: str = "") -> Match | None:
        return next(self.matches(path, query), None) if self.all else None

    def _meets_query(self, rule: HostRule, query: str, values: dict[str, str]) -> bool:
        parameters = dict(parse_qsl(query, keep_blank_values=True)) if rule.query else {}
        for key, pattern, is_wanted, name in rule.query:
            groups = self._groups(rule, pattern, parameters[key]) if key in parameters else None
            if (groups is not None) != is_wanted:
                return False
            values |= {group: value for group, value in (groups or {}).items() if not group.isdecimal()}
            if name and is_wanted:
                values[name] = quote(parameters[key])
        return True

    def _groups(self, rule: HostRule, pattern: str, text: str) -> dict[str, str] | None:
        """All slow matches share one allowance of time, so that no pattern can hold up a scan."""
        matcher, started = compiled(pattern), time.thread_time()
        try:
            match = matcher.fullmatch(text, timeout=max(self._seconds_left, _QUICK_SECONDS))
        except TimeoutError:
            place = f"{rule.file}:{rule.line}" if rule.file else "The snapshot"
            raise ScanError(
                f"{place}: the pattern `{rule.source or pattern}` takes too long to match. Simplify it."
            ) from None
        if (spent := time.thread_time() - started) > _QUICK_SECONDS:
            self._seconds_left -= spent
        if match is None:
            return None
        numbered = {str(number): value for number, value in enumerate(match.groups(""), 1)}
        return {**numbered, **match.groupdict("")}


@cache
def compiled(pattern: str) -> Any:
    """The `regex` package has JavaScript's named groups, and a time limit."""
    try:
        return regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError) as error:
        raise ValueError(str(error)) from None


def literal(text: str) -> str:
    """A regex for a piece of a path, as a person typed it."""
    return re.escape(urls.encode_pattern(text))


def with_references(template: str, placeholder: str, names: dict[str, str]) -> str:
    """Rewrites a host's own placeholders, whose name is the last group of `placeholder`, as references."""

    def reference(match: re.Match[str]) -> str:
        name = match[match.lastindex or 0]
        return f"\\{{{names[name]}}}" if name in names else match[0]

    return re.sub(placeholder, reference, template)
