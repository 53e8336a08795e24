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
_LEAST_TOTAL_SHARE = 0.25  # for all flags together, since each risks pages that the scan has not met


class MetUrl(NamedTuple):
    url: str
    is_read: bool = True
    kept_as: str | None = None  # the indexable page that it is a URL variant of
    in_sitemap: bool = False
    referrers: list[str] | None = None  # the pages that link to it, if none of them is indexable


def budget_advice(met: list[MetUrl], entries: Collection[str]) -> str:
    pages = [one for one in met if one.is_read]
    exclusions = _harmless_exclusions(met, entries)
    parameters = _harmless_parameters(pages)
    options = parameters | {
        f"--exclude {shlex.quote(pattern)}": spared for pattern, spared in exclusions.items()
    }
    flags: list[str] = []
    spared, least = set[str](), max(2, _LEAST_SHARE * len(pages))
    while options and len(flags) < _MOST_FLAGS:
        # Of two that spare the same, the longer is the narrower, and risks less of what is unread.
        best = max(
            options, key=lambda flag: (len(options[flag] - spared), flag in parameters, len(flag), flag)
        )
        more = options.pop(best) - spared
        if len(more) >= least:
            flags.append(best)
            spared |= more
    if len(spared) >= _LEAST_TOTAL_SHARE * len(pages):
        return (
            f"In a new scan, {' '.join(flags)} would spare {len(spared):,} of those read, "
            "and no indexable one. To go on instead, raise --max-pages or pass --allow-partial."
        )
    return f"Raise --max-pages, or pass --allow-partial.{_possible_trap(pages, entries)}"


def _harmless_parameters(pages: list[MetUrl]) -> dict[str, set[str]]:
    """Each `--ignore-param` that loses no indexable page, with the URLs that it spares."""
    options = {}
    for name, _ in Counter(name for page in pages for name in _parameters(page.url)).most_common(_CANDIDATES):
        merged = defaultdict(list)
        for page in pages:
            merged[urls.without_parameter(page.url, name)].append(page)
        if all(_are_one_page(url, group) for url, group in merged.items()):
            options[f"--ignore-param {name}"] = {page.url for group in merged.values() for page in group[1:]}
    return options


def _harmless_exclusions(met: list[MetUrl], entries: Collection[str]) -> dict[str, set[str]]:
    """Each pattern that neither matches content nor cuts it off, with the URLs that it spares."""
    indexable = {one.kept_as for one in met if one.kept_as}
    needed = {*entries, *indexable, *(one.url for one in met if one.in_sitemap and not one.is_read)}
    unfit = {pattern for url in needed for pattern in _patterns(url)}
    counts = Counter(
        pattern for one in met if one.is_read for pattern in _patterns(one.url) if pattern not in unfit
    )
    matched = {}
    for pattern, _ in counts.most_common(_CANDIDATES):
        matches = UrlPattern(pattern).matches
        if not any(map(matches, needed)):
            matched[pattern] = {one.url for one in met if matches(one.url)}
    read = {one.url for one in met if one.is_read}
    dependent = [one for one in met if one.referrers and not one.in_sitemap and one.url not in entries]
    # An unread URL may be content, unless it has a query or is like pages that are none.
    kinds = {_kind(one.url) for one in met if one.is_read and not one.kept_as}

    def cuts_off_content(excluded: set[str]) -> bool:
        lost = [one for one in dependent if excluded.issuperset(one.referrers or ())]
        unread = [
            one for one in lost if not one.is_read and "?" not in one.url and _kind(one.url) not in kinds
        ]
        return any(one.kept_as for one in lost) or len(unread) > len(indexable)

    return {pattern: found & read for pattern, found in matched.items() if not cuts_off_content(found)}


def _kind(url: str) -> str:
    """Its folder, or a wiki's namespace."""
    return re.sub(r"[^/:]*/?$", "", url.partition("?")[0])


def _are_one_page(url: str, group: list[MetUrl]) -> bool:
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
    yield from (f"{path}?**{pair}**" for pair in query.split("&") if re.fullmatch(r"[\w.-]+=[A-Za-z]+", pair))
    yield from (path[: end.end()] + "**" for end in re.finditer(r"(?<=.)[/:](?=.)", path))
    if (shape := _shape(url)) != path + mark + query:
        yield shape


def _shape(url: str) -> str:
    return re.sub(r"(?:(?<!%)(?<!%\w)\d|\*)+", "*", urls.split_origin(url)[1])


def _possible_trap(pages: list[MetUrl], entries: Collection[str]) -> str:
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
