"""Proposes the flags that would spare a spent budget, by trying each on the pages that were read."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from crawlcontract.model import urls
from crawlcontract.model.patterns import UrlPattern

_CANDIDATES = 30  # of each flag, the most frequent
_MOST_FLAGS = 3
_LEAST_SHARE = 0.1  # of the pages, that a flag must spare to be worth a word


class ReadPage(NamedTuple):
    url: str
    kept_as: str | None  # the indexable page that it is a URL variant of
    in_sitemap: bool


def budget_advice(pages: list[ReadPage], entries: Collection[str]) -> str:
    options, spared = _harmless_options(pages, entries), set[str]()
    flags: list[str] = []
    while options and len(flags) < _MOST_FLAGS:
        best = min(options, key=lambda flag: (-len(options[flag] - spared), len(flag), flag))
        if len(options[best] - spared) < max(2, _LEAST_SHARE * len(pages)):
            break
        flags.append(best)
        spared |= options.pop(best)
    if flags:
        return (
            f"{' '.join(flags)} would spare {len(spared):,} of those read, and no indexable one. "
            "You can also raise --max-pages, or pass --allow-partial."
        )
    return f"Raise --max-pages, or pass --allow-partial.{_possible_trap(pages, entries)}"


def _harmless_options(pages: list[ReadPage], entries: Collection[str]) -> dict[str, set[str]]:
    """Each flag that loses no indexable page, with the URLs that it spares."""
    options = {}
    for name, _ in Counter(name for page in pages for name in _parameters(page.url)).most_common(_CANDIDATES):
        merged = defaultdict(list)
        for page in pages:
            merged[urls.without_parameter(page.url, name)].append(page)
        if all(_are_one_page(url, group) for url, group in merged.items()):
            options[f"--ignore-param {name}"] = {page.url for group in merged.values() for page in group[1:]}
    needed = {*entries, *(page.kept_as for page in pages if page.kept_as)}
    unfit = {pattern for url in needed for pattern in _patterns(url)}
    patterns = Counter(pattern for page in pages for pattern in _patterns(page.url) if pattern not in unfit)
    for pattern, _ in patterns.most_common(_CANDIDATES):
        matches = UrlPattern(pattern).matches
        if not any(map(matches, needed)):
            options[f"--exclude {shlex.quote(pattern)}"] = {page.url for page in pages if matches(page.url)}
    return options


def _are_one_page(url: str, group: list[ReadPage]) -> bool:
    """Whether `url`, which the group has in common, can stand for all that is indexable in it."""
    indexable = {page.kept_as for page in group if page.kept_as}
    is_other_page = any(page.url == url and not page.kept_as for page in group)
    return not indexable or (
        len(indexable) == 1 and not is_other_page and (len(group) > 1 or group[0].url == url)
    )


def _parameters(url: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[?&;]([\w.-]+)=", url)))


def _patterns(url: str) -> Iterator[str]:
    """Those that a person might write: by a parameter, a folder, a wiki's namespace, or its numbers."""
    path, mark, query = urls.split_origin(url)[1].replace("*", "%2A").partition("?")
    for name in _parameters(mark + query):
        yield f"{path}?**{name}=**"
        yield f"/**?**{name}=**"
    yield from (path[: end.end()] + "**" for end in re.finditer(r"(?<=.)[/:](?=.)", path))
    if (shape := _shape(url)) != path + mark + query:
        yield shape


def _shape(url: str) -> str:
    return re.sub(r"(?:(?<!%)(?<!%\w)\d|\*)+", "*", urls.split_origin(url)[1])


def _possible_trap(pages: list[ReadPage], entries: Collection[str]) -> str:
    """Endless pages differ in a number, and are in no sitemap. So may a shop's, so this is only a hint."""
    for shape, count in Counter(_shape(page.url) for page in pages).most_common(1):
        matches = UrlPattern(shape).matches
        is_needed = any(map(matches, entries)) or any(page.in_sitemap and matches(page.url) for page in pages)
        if count > max(2, len(pages) / 2) and not is_needed:
            return (
                f" {count:,} of those read are like {shape}. If they are endless, as a calendar is, "
                f"--exclude {shlex.quote(shape)} leaves them out."
            )
    return ""
