"""What all hosts share: the build's files under the site's base path, and what their configuration says."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crawlcontract.config.locations import Project
from crawlcontract.hosts.configuration import HostConfiguration
from crawlcontract.hosts.files import Files, file_path, shown
from crawlcontract.hosts.rules import HostRule, HostRules, Match
from crawlcontract.model import hostnames, limits, urls
from crawlcontract.model.exchange import Header
from crawlcontract.model.site import Site

_GROUP_OF_PATTERN = re.compile(r"\[[^]]*\]|\([^)]*\)")


class Route(NamedTuple):
    status: int | None  # None where a proxy or a function answers
    file: str | None = None
    location: str | None = None
    rule: tuple[str | None, int | None] | None = None  # the file and line of the rule that answers


MISSING = Route(404)
FALLBACK = None, None  # in place of a rule, where the host itself answers every missing path with one file


class HostFlaw(NamedTuple):
    file: str
    line: int | None
    source: str
    detail: str
    url: str | None = None  # for a rewrite of this one URL to a missing file


class Host(ABC):
    resolves_against_file = False  # a page has the same links under each of its URL variants
    files_in_doubt: tuple[str, ...] = ()  # whose rules win over a file on some hosts, and not on others

    def __init__(self, files: Files, site: Site, project: Project) -> None:
        self.files, self.site = files, site
        self.configuration = HostConfiguration(files, project)
        self.rules, self.header_rules, self.functions = HostRules(), HostRules(), HostRules()
        self.flaws: list[HostFlaw] = []
        self.gaps: list[tuple[str, str]] = []

    @property
    def unread_configuration(self) -> list[str]:
        """The files of other hosts, which may hold redirects that no profile knows of."""
        return [
            name
            for name in (".htaccess", "firebase.json", "staticwebapp.config.json")
            if name in self.files or any((folder / name).is_file() for folder in self.configuration.folders)
        ]

    @abstractmethod
    def answer(self, path: str, query: str) -> Route: ...

    @abstractmethod
    def serve(self, path: str) -> Route:
        """What the files alone give for a path."""

    def route(self, url: str) -> Route:
        path, _, query = url[len(self.site.origin) :].partition("?")
        route = self.answer(path, query)
        if route.rule is not None and route.file and route.file == self.serve(path).file:
            return route._replace(rule=None)  # the rule changes nothing
        is_unserved = route == MISSING or route.rule == FALLBACK
        return Route(None) if is_unserved and self.functions.first(path) else route

    def headers(self, url: str) -> list[Header]:
        if not self.header_rules.all:
            return []
        headers: list[Header] = []
        path, _, query = url[len(self.site.origin) :].partition("?")
        for match in self.header_rules.matches(self.header_subject(path), query):
            headers = [header for header in headers if header.name not in match.rule.removed_headers]
            headers += (header._replace(value=match.fill(header.value)) for header in match.rule.headers)
        return headers

    def header_subject(self, path: str) -> str:
        """What a header rule's regex is matched against."""
        return path

    def file_at(self, path: str) -> str | None:
        """The file whose own URL has this path."""
        if not path.startswith(self.site.base_path):
            return None
        name = self.name_at(path)
        return name if name in self.files else None

    def name_at(self, path: str) -> str:
        """For a path under the base path. Several slashes count as one."""
        name = file_path(path[len(self.site.base_path) :])
        return re.sub("//+", "/", name).removeprefix("/") if "//" in "/" + name else name

    def apply(self, match: Match, query: str) -> Route:
        """For a rule that is no rewrite."""
        rule = match.rule
        place = (rule.file, rule.line) if rule.file else None
        return Route(rule.status, location=match.location(query) if rule.is_redirect else None, rule=place)

    def rewritten_path(self, match: Match) -> str:
        url = urls.resolve(match.target, self.site.origin + "/") or self.site.url
        return urls.split_origin(url)[1].partition("?")[0]

    def use(self, rules: Iterable[HostRule]) -> None:
        """Takes the rules, and notes those that cannot be followed or cannot work."""
        self.rules = HostRules(rules)
        for rule in self.rules.all:
            if rule.file is None:
                continue
            url, place = self.site.origin + rule.prefix, f"{rule.file}:{rule.line}"
            if "#" in _GROUP_OF_PATTERN.sub("", rule.source):
                self._flaw(rule, "has a fragment, which a browser never sends to the host")
            elif rule.status is None and _is_on_development_host(rule.target):
                self._flaw(rule, "is a proxy to a development host, which the host cannot reach")
            elif rule.status is None:
                self.gaps.append((place, "a proxy or a function answers the URLs of this rule"))
            elif rule.is_literal and self.site.scope(url) == "outside_base_path":
                self.gaps.append((place, f"the rule is outside the base path {self.site.base_path}"))
            elif rule.is_literal and rule.is_redirect and (shadow := self._shadow_over(rule)):
                self._flaw(rule, f"never applies, since {shadow} answers first")
            elif (
                rule.status == 200
                and rule.target
                and rule.has_fixed_target
                and self._rewrites_to_nothing(rule)
            ):
                detail = f"rewrites to {rule.target}, which the build does not have"
                self._flaw(rule, detail, url if rule.is_literal else None)

    def _flaw(self, rule: HostRule, detail: str, url: str | None = None) -> None:
        self.flaws.append(HostFlaw(str(rule.file), rule.line, rule.source, detail, url))

    def _shadow_over(self, rule: HostRule) -> str | None:
        """The file or the other rule that keeps a literal redirect's visitors from its target."""
        url = self.site.origin + rule.prefix
        wanted = urls.resolve(rule.target, url)
        for _ in range(limits.CRAWLER_HOPS):
            route = self.route(url)
            onward = route.location and urls.resolve(route.location, url)
            if route.rule == (rule.file, rule.line) or onward == wanted:
                return None
            if route.rule and route.rule != FALLBACK:
                return "the rule at {}:{}".format(*route.rule)
            if not onward or not onward.startswith(self.site.origin + "/"):
                is_shadow = route.file and not route.rule and rule.file not in self.files_in_doubt
                return f"the file {shown(str(route.file))}" if is_shadow else None
            url = onward  # the host's own redirect, such as for a trailing slash
        return None

    def _rewrites_to_nothing(self, rule: HostRule) -> bool:
        path = self.rewritten_path(Match(rule, {}))
        is_shadowed = rule.is_literal and not rule.is_forced and self.serve(rule.prefix) != MISSING
        return self.serve(path) == MISSING and not is_shadowed and not self.functions.first(path)

    def literal_sources(self) -> Iterator[str]:
        return (
            self.site.resolve(self.site.origin + r.prefix)
            for r in self.rules.all
            if r.is_literal and r.status
        )

    def pattern_samples(self) -> Iterator[tuple[HostRule, str]]:
        """Each redirect whose end can be judged without a real URL, with its source as one, as in /old/*."""
        for rule in self.rules.all:
            if rule.is_redirect and not rule.is_literal and rule.source.startswith("/"):
                url = self.site.resolve(rule.source, self.site.url)
                is_judgeable = rule.has_fixed_target or _is_on_development_host(rule.target)
                if is_judgeable and self.route(url).rule == (rule.file, rule.line):
                    yield rule, url


def _is_on_development_host(target: str) -> bool:
    url = urls.resolve(target) or ""
    return urls.is_http(url) and hostnames.is_development(url)


def under(*prefixes: str) -> list[HostRule]:
    """Rules that leave all paths with these prefixes to a function."""
    return [HostRule(re.escape(prefix) + ".*", prefix) for prefix in prefixes]


def moved(status: int, path: str, query: str) -> Route:
    return Route(status, location="/" + path.lstrip("/") + (f"?{query}" if query else ""))


def content_lines(text: str) -> Iterator[tuple[int, str]]:
    """Those of `_redirects` or `_headers`."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line.strip()
