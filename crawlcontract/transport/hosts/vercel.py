"""`vercel.json`: the spellings it selects, and its redirects, rewrites and headers."""

import json
import re
from typing import Any

import msgspec

from crawlcontract.config.locations import VERCEL_JSON
from crawlcontract.model import urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import Header
from crawlcontract.transport.hosts.rules import (
    Config,
    HeaderBlock,
    HostRule,
    PathPattern,
    anything_under,
    path_pattern,
)

FILE = VERCEL_JSON.name
_WILDCARDS = re.compile(r"/:(\w+)([*+?])|:(\w+)(\(\.\*\))?|\(\.\*\)")
_REPEATS = {"*": "(?:/(.*))?", "+": "/(.+)", "?": "(?:/([^/]+))?"}


class _Header(msgspec.Struct):
    key: str
    value: str


class _Entry(msgspec.Struct, rename="camel"):
    source: str
    line: int | None
    destination: str = ""
    permanent: bool = True
    status_code: int | None = None
    headers: list[_Header] = []
    has: list[Any] = []
    missing: list[Any] = []


class _File(msgspec.Struct, rename="camel"):
    clean_urls: bool = False
    trailing_slash: bool | None = None
    redirects: list[_Entry] = []
    rewrites: list[_Entry] = []
    headers: list[_Entry] = []
    routes: list[Any] = []


def read_vercel(text: str, config: Config) -> None:
    file = _decode(text)
    slash = {None: "", True: "+slash", False: "+noslash"}[file.trailing_slash]
    config.variant = "+clean" * file.clean_urls + slash
    if file.routes:
        config.gaps.append((FILE, "`routes` is not modelled"))
    for entry in file.redirects:
        _add_rule(entry, entry.status_code or (308 if entry.permanent else 307), config)
    for entry in file.rewrites:
        _add_rule(entry, 200, config)
    for entry in file.headers:
        headers = [Header(header.key.lower(), header.value, FILE, entry.line) for header in entry.headers]
        pattern = _pattern(entry.source)
        if pattern and not (entry.has or entry.missing):
            matches = re.compile(pattern.regex).fullmatch
            config.blocks.append(HeaderBlock(pattern.prefix, matches, headers, []))
        else:
            config.gaps.append((f"{FILE}:{entry.line}", "the headers have a condition or a regex"))


def _decode(text: str) -> _File:
    lines = (
        number for number, line in enumerate(text.split("\n"), 1) for _ in re.findall(r'"source"\s*:', line)
    )

    def with_line(table: dict[str, Any]) -> dict[str, Any]:
        return {**table, "line": next(lines, None)} if "source" in table else table

    try:
        return msgspec.convert(json.loads(text, object_hook=with_line), _File)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise ScanError(f"{FILE} is not valid: {error}.") from None


def _pattern(source: str) -> PathPattern | None:
    def meaning(wildcard: re.Match[str]) -> tuple[str, str]:
        if wildcard[1]:
            return wildcard[1], _REPEATS[wildcard[2]]
        return wildcard[3] or "", "([^/]+)" if wildcard[3] and not wildcard[4] else "(.*)"

    has_regex = re.search(r"[(){}?*+\\]", _WILDCARDS.sub("", source))
    return None if has_regex else path_pattern(source, _WILDCARDS, meaning)


def _add_rule(entry: _Entry, status: int, config: Config) -> None:
    pattern = _pattern(entry.source)
    rule = HostRule(
        pattern or anything_under(entry.source), entry.destination, status, status != 200, FILE, entry.line
    )
    is_conditional = bool(entry.has or entry.missing)
    if pattern and not is_conditional and not (status == 200 and urls.is_http(entry.destination)):
        config.rules.append(rule)
        return
    config.gaps.append((f"{FILE}:{entry.line}", "the rule has a condition, a regex or a proxy"))
    if rule.source.prefix.strip("/") or not is_conditional:
        config.rules.append(rule._replace(status=None))
