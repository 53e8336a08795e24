"""The small grammars of attributes and headers: srcset, refresh, Link and robots directives."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
lazy from email.utils import parsedate_to_datetime

from crawlcontract.model.records import Directive

_SRCSET_URL = re.compile(r"[\t\n\f\r ,]*+([^\t\n\f\r ]++)")
_SRCSET_DESCRIPTORS = re.compile(r"(?:[^,(]|\([^)]*+\)?)*+")
_REFRESH = re.compile(
    r"\s*+(?=[\d.])(\d*+)[\d.]*+(?:$|(?=[;,\s])\s*+[;,]?\s*+(?:url\s*+=\s*+)?(.*))", re.I | re.S | re.A
)
_LINK_TARGET = re.compile(r"[\s,]*+<([^>]*+)>")
_LINK_PARAMETER = re.compile(r'\s*+;\s*+([^\s=;,]*+)\s*+(?:=\s*+(?:"((?:[^"\\]|\\.)*+)"?|([^;,]*+)))?')
_VALUED = {"max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"}
_NAMED = re.compile(r"\s*+([\w.-]++)\s*+:")
_WEEKDAY = re.compile(r"(unavailable_after\s*+:)\s*+(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*+,?", re.I)


def is_inline(reference: str) -> bool:
    """Whether an asset's address needs no request: it is empty, a fragment, or the data itself."""
    start = reference.lstrip()[:5].lower()
    return not start or start[0] == "#" or start == "data:"


def srcset_urls(value: str) -> Iterator[str]:
    position = 0
    while candidate := _SRCSET_URL.match(value, position):
        yield candidate[1].rstrip(",")
        position = candidate.end()
        if not candidate[1].endswith(",") and (descriptors := _SRCSET_DESCRIPTORS.match(value, position)):
            position = descriptors.end()


def refresh(value: str) -> tuple[int, str] | None:
    """The delay in seconds and the URL of a refresh, unless it is invalid or only reloads."""
    match = _REFRESH.match(value)
    if not match or not (target := (match[2] or "").strip()):
        return None
    if target[0] in "'\"":
        target = target[1:].partition(target[0])[0]
    return int(match[1].lstrip("0")[:9] or 0), target


def link_header(value: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each target of one `Link` line, with its parameters. Of a repeated parameter the first counts."""
    position = 0
    while target := _LINK_TARGET.match(value, position):
        position = target.end()
        parameters: dict[str, str] = {}
        while parameter := _LINK_PARAMETER.match(value, position):
            parameters.setdefault(parameter[1].lower(), (parameter[2] or parameter[3] or "").strip())
            position = parameter.end()
        yield target[1].strip(), parameters


def robots_directives(value: str, line: int | None, agent: str | None = None) -> Iterator[Directive]:
    """The directives of a meta tag for `agent`, or of one header line, which names its own agents."""
    current = agent or "*"
    for item in re.split("[,;]", _WEEKDAY.sub(r"\1", value)):
        named = _NAMED.match(item)
        if named and agent is None and named[1].lower() not in _VALUED:
            current, item = named[1].lower(), item[named.end() :]
        words, colon, setting = item.partition(":")
        names = words.lower().split()
        valued = names.pop() if colon and names else None
        for name in names:
            yield Directive(current, name, None, None, line)
        if valued:
            until = _moment(setting.strip()) if valued == "unavailable_after" else None
            yield Directive(current, valued, setting.strip(), until, line)


def _moment(date: str) -> float | None:
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        try:
            moment = parse(date)
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
        except ValueError, OverflowError:
            continue
    return None
