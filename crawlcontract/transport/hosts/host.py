"""One host's answer for a URL: its files, then the build's own rules."""

from collections.abc import Iterator
from pathlib import Path

from turbohtml.detect import detect

from crawlcontract.config.locations import VERCEL_JSON
from crawlcontract.model import urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import Header
from crawlcontract.model.site import Site
from crawlcontract.transport.files import Files
from crawlcontract.transport.hosts import underscore_files
from crawlcontract.transport.hosts.profiles import ANSWERS, PROFILES
from crawlcontract.transport.hosts.rules import Config, HostRule, PrefixIndex, RedirectPattern
from crawlcontract.transport.hosts.static import Route, StaticHost

_HOME_FOR_MISSING = Route(200, "index.html", rule=(None, None))


def _text(path: Path) -> str:
    try:
        body = path.read_bytes()
        return body.decode(detect(body).codec or "utf-8", errors="replace").removeprefix("\ufeff")
    except OSError as error:
        raise ScanError(f"Cannot read {path}: {error.strerror}.") from None


def _read_config(files: Files, site: Site, dialect: str | None) -> Config:
    config = Config()
    if dialect == "vercel":
        from crawlcontract.transport.hosts.vercel import FILE, read_vercel

        path = files.root / FILE if FILE in files else VERCEL_JSON
        if path.is_file():
            read_vercel(_text(path), config)
        else:
            config.gaps.append(
                (FILE, "neither the build nor the working directory has one, so defaults apply")
            )
    elif dialect:
        if "_redirects" in files:
            text = _text(files.root / "_redirects")
            underscore_files.read_redirects(text, site.origin, dialect == "netlify", config)
        if "_headers" in files:
            underscore_files.read_headers(_text(files.root / "_headers"), site.origin, config)
    return config


class Host:
    def __init__(self, name: str, files: Files, site: Site) -> None:
        profile = PROFILES[name]
        config = _read_config(files, site, profile.rule_files)
        if name == "netlify" and ("netlify.toml" in files or Path("netlify.toml").exists()):
            config.gaps.append(("netlify.toml", "its redirects and headers are not read"))
        self._site, self.is_lenient = site, name == "generic"
        self._static = StaticHost(files, site.url, profile, ANSWERS[name + config.variant])
        self._home_for_missing = (
            profile.home_for_missing and "404.html" not in files and "index.html" in files
        )
        self._rules, self._has_headers = config.rules, bool(config.blocks)
        self._rule_index = PrefixIndex((rule.source.prefix, rule) for rule in config.rules)
        self._block_index = PrefixIndex((block.prefix, block) for block in config.blocks)
        self.gaps = config.gaps + [
            (f"{rule.file}:{rule.line}", f"the rule lies outside the base path {site.base_path}")
            for rule in config.rules
            if not rule.source.names and site.scope(site.origin + rule.source.prefix) == "outside_base_path"
        ]

    def route(self, url: str) -> Route:
        static = self._static.route(url)
        if not self._rules and not self._home_for_missing:
            return static
        path = urls.split_origin(url.partition("?")[0])[1]
        for rule in self._rule_index.candidates(path):
            applies = static.status == 404 or (rule.forced and rule.status is not None)
            if applies and (values := rule.source.match(path)) is not None:
                return self._apply(rule, rule.source.fill(rule.target, values), url)
        is_missing = static.status == 404 and url.startswith(self._site.url)
        return _HOME_FOR_MISSING if is_missing and self._home_for_missing else static

    def _apply(self, rule: HostRule, target: str, url: str) -> Route:
        place = rule.file, rule.line
        if rule.status == 200:
            served = self._static.route(self._site.resolve(target, url))
            if served.location:
                served = self._static.route(served.location)
            return served._replace(rule=place)
        if rule.status is None or rule.status // 100 != 3:
            return Route(rule.status, rule=place)
        address, mark, fragment = target.partition("#")
        if "?" in url and "?" not in address:
            address += url[url.index("?") :]
        return Route(rule.status, location=address + mark + fragment, rule=place)

    def headers(self, url: str) -> list[Header]:
        if not self._has_headers:
            return []
        path = urls.split_origin(url.partition("?")[0])[1]
        blocks = [block for block in self._block_index.candidates(path) if block.matches(path)]
        headers: list[Header] = []
        for block in blocks:
            headers = [header for header in headers if header.name not in block.removed] + block.headers
        return headers

    def literal_sources(self) -> Iterator[str]:
        for rule in self._rules:
            if rule.status and not rule.source.names:
                yield self._site.resolve(self._site.origin + rule.source.prefix)

    def redirect_patterns(self) -> list[RedirectPattern]:
        groups = tuple(f"\\{number}" for number in range(1, 10))
        return [
            RedirectPattern(
                source.prefix, source.regex, source.fill(target, groups[: len(source.names)]), status
            )
            for source, target, status, *_ in self._rules
        ]
