"""Vercel: its own redirects, then the project's, then the files, then rewrites."""

import json
import re
from urllib.parse import quote

from crawlcontract.config.locations import VERCEL_JSON, Project
from crawlcontract.hosts.files import Files
from crawlcontract.hosts.host import MISSING, Host, Route, under
from crawlcontract.hosts.redirect_format import Pairs, RedirectFormat
from crawlcontract.hosts.rules import HostRule, HostRules
from crawlcontract.hosts.vercel_file import VercelFile
from crawlcontract.model import urls
from crawlcontract.model.site import Site


class Vercel(Host):
    def __init__(self, files: Files, site: Site, project: Project) -> None:
        super().__init__(files, site, project)
        configuration = VercelFile(self)
        self.configuration.note_absence(VERCEL_JSON)
        self._has_clean_urls = bool(configuration.clean_urls)
        before_files = [
            *_own_rules(self._has_clean_urls, configuration.trailing_slash),
            *configuration.before_files,
        ]
        self._before_files, self._after_files = HostRules(before_files), HostRules(configuration.after_files)
        self.header_rules = HostRules(configuration.header_rules)
        self.functions = HostRules([*under("/_vercel/"), *configuration.function_rules()])
        self.use([*before_files, *configuration.after_files])

    def answer(self, path: str, query: str) -> Route:
        place = None
        if match := self._before_files.first(path, query):
            if match.rule.status != 200:
                return self.apply(match, query)
            if match.rule.target:
                path, place = self.rewritten_path(match), (match.rule.file, match.rule.line)
        if (served := self.serve(path)) != MISSING:
            return served._replace(rule=place)
        if self.functions.first(path):
            return Route(None)
        for match in self._after_files.matches(path, query):
            if match.rule.status != 200:
                return self.apply(match, query)
            rewritten = self.rewritten_path(match)
            if (served := self.serve(rewritten)) != MISSING:
                return served._replace(rule=(match.rule.file, match.rule.line))
            if self.functions.first(rewritten):
                return Route(None)
        return MISSING

    def serve(self, path: str) -> Route:
        stem = path.removesuffix("/")
        clean = self.file_at(stem + ".html") if self._has_clean_urls else None
        file = self.file_at(path) or clean or self.file_at(stem + "/index.html")
        return Route(200, file) if file else MISSING


def _own_rules(has_clean_urls: bool, trailing_slash: bool | None) -> list[HostRule]:
    rules = []
    if has_clean_urls:
        clean = r"/\1/" if trailing_slash else r"/\1"
        rules += [
            HostRule(r"/(?:(.+)/)?index(?:\.html)?/?", "", clean, 308),
            HostRule(r"/(.*)\.html/?", "", clean, 308),
        ]
    if trailing_slash:
        rules += [
            HostRule(r"/\.well-known(?:/.*)?", status=200),  # goes straight to the files
            HostRule(r"/((?:[^/]+/)*[^/.]+)", "", r"/\1/", 308),
            HostRule(r"/((?:[^/]+/)*[^/]+\.\w+)/", "", r"/\1", 308),
        ]
    elif trailing_slash is False:
        rules.append(HostRule("/(.*)/", "", r"/\1", 308))
    return rules


def _redirects_file(pairs: Pairs) -> str:
    def literal(path: str) -> str:
        return re.sub(r"[:*+?(){}\\]", r"\\\g<0>", path)

    def encoded(address: str) -> str:
        """A destination has placeholders too, but knows no backslash."""
        origin, path = urls.split_origin(address) if urls.is_http(address) else ("", address)
        return origin + re.sub(r"[:$(){}]", lambda mark: quote(mark[0]), path)

    rules = [{"source": literal(old), "destination": encoded(new), "permanent": True} for old, new in pairs]
    return json.dumps({"redirects": rules}, indent=2) + "\n"


REDIRECTS = RedirectFormat(_redirects_file, r"^[^/]|\?", VERCEL_JSON, most_rules=2_048, longest_rule=4_096)
