"""Cloudflare Pages and Workers: rules first, then the files, then the fallback for a missing path."""

import json
import re
import tomllib
from abc import abstractmethod
from collections.abc import Iterable
from typing import Literal

import msgspec

from crawlcontract.config.locations import WRANGLER_FILES, Project
from crawlcontract.hosts.cloudflare_files import header_rules, redirect_rules
from crawlcontract.hosts.configuration import HostFile
from crawlcontract.hosts.files import Files
from crawlcontract.hosts.functions import paths_named_by, scripts_in
from crawlcontract.hosts.host import FALLBACK, MISSING, Host, Route, moved, under
from crawlcontract.hosts.redirect_format import REDIRECTS_FILE
from crawlcontract.hosts.rules import HostRule, HostRules, Match, literal
from crawlcontract.model import limits, urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.site import Site


class _Cloudflare(Host):
    def answer(self, path: str, query: str) -> Route:
        place = None
        if match := self.rules.first(path, query):
            if match.rule.status != 200:
                return self.apply(match, query)
            path, place = self.rewritten_path(match), (match.rule.file, match.rule.line)
        served = self.serve(path)
        if served.location and query:
            served = served._replace(location=f"{served.location}?{query}")
        if (
            served == MISSING
            and self.falls_back(path)
            and (home := self.file_at(self.site.base_path + "index.html"))
        ):
            return Route(200, home, rule=FALLBACK)
        return served._replace(rule=place)

    def apply(self, match: Match, query: str) -> Route:
        route = super().apply(match, query)
        if route.location and route.location.startswith("/"):
            return route._replace(location=re.sub("//+", "/", route.location))
        return route

    def header_subject(self, path: str) -> str:
        return f"https://{urls.hostname(self.site.url)}{path}"

    @abstractmethod
    def falls_back(self, path: str) -> bool:
        """Whether the home page answers this missing path."""


class CloudflarePages(_Cloudflare):
    def __init__(self, files: Files, site: Site, project: Project) -> None:
        super().__init__(files, site, project)
        self.functions = HostRules(self._function_rules())
        self.header_rules = HostRules(header_rules(self))
        self.use(redirect_rules(self))

    def serve(self, path: str) -> Route:
        file = self.file_at(path + "index.html" if path.endswith("/") else path)
        stem = path.removesuffix("/")
        if file and path.endswith("/index.html"):
            return moved(308, path.removesuffix("index.html"), "")
        if file and path.endswith(".html") and not self.file_at(short := path.removesuffix(".html")):
            return moved(308, short, "")
        if file:
            return Route(200, file)
        if stem.endswith("/index"):
            return moved(308, stem.removesuffix("index"), "")
        if file := self.file_at(stem + ".html"):
            return Route(200, file) if stem == path else moved(308, stem, "")
        return moved(308, path + "/", "") if stem == path and self.file_at(path + "/index.html") else MISSING

    def falls_back(self, path: str) -> bool:
        folders = (path[: slash.end()] for slash in re.finditer("/", path))
        return path.startswith(self.site.base_path) and not any(
            self.file_at(one + "404.html") for one in folders
        )

    def _function_rules(self) -> list[HostRule]:
        if "_worker.js" in self.files or self.files.has_folder("_worker.js/"):
            self.gaps.append(("_worker.js", "it answers the URLs that have no file"))
            routes = _decoded(
                "_routes.json",
                self.configuration.build_text("_routes.json") or '{"include": ["/*"]}',
                _Routes,
            )
            return [HostRule(f"(?!(?:{_any_of(routes.exclude)})$)(?:{_any_of(routes.include)})")]
        folders = (folder / "functions" for folder in self.configuration.folders)
        scripts = next(filter(None, map(scripts_in, folders)), [])
        if scripts:
            self.gaps.append(("functions/", "its functions answer the URLs that they are named for"))
        return [HostRule(paths_named_by(script)) for script in scripts]


def _any_of(globs: Iterable[str]) -> str:
    return "|".join(".*".join(map(literal, glob.split("*"))) for glob in globs)


class _Routes(msgspec.Struct):
    include: list[str]
    exclude: list[str] = []


class _Assets(msgspec.Struct):
    directory: str | None = None
    html_handling: Literal["auto-trailing-slash", "force-trailing-slash", "drop-trailing-slash", "none"] = (
        "auto-trailing-slash"
    )
    not_found_handling: Literal["single-page-application", "404-page", "none"] = "none"
    run_worker_first: bool | list[str] = False


class _Wrangler(msgspec.Struct):
    main: str | None = None
    assets: _Assets = msgspec.field(default_factory=_Assets)


class CloudflareWorkers(_Cloudflare):
    def __init__(self, files: Files, site: Site, project: Project) -> None:
        super().__init__(files, site, project)
        file = self.configuration.find(WRANGLER_FILES, lambda file: _wrangler(file).assets.directory)
        self.configuration.note_absence(*reversed(WRANGLER_FILES))
        wrangler = _wrangler(file) if file else _Wrangler()
        self._assets = wrangler.assets
        if file and wrangler.main:
            self.gaps.append((file.name, f"the Worker {wrangler.main} may answer URLs that have no file"))
            self.functions = HostRules(self._worker_rules())
        self.header_rules = HostRules(header_rules(self, is_workers=True))
        self.use(redirect_rules(self, handles_html=self._assets.html_handling != "none"))

    def _worker_rules(self) -> list[HostRule]:
        """Without a list of routes, a crawler's request for a missing path always goes to the Worker."""
        routes = self._assets.run_worker_first
        if isinstance(routes, bool):
            return under("/")
        excluded = _any_of(route[1:] for route in routes if route.startswith("!"))
        included = _any_of(route for route in routes if not route.startswith("!"))
        handling = self._assets.not_found_handling
        fallback = {"404-page": "404.html", "single-page-application": "index.html"}.get(handling, "")
        return [HostRule(f"(?!(?:{excluded})$)(?:{included if fallback in self.files else '.*'})")]

    def falls_back(self, path: str) -> bool:
        return self._assets.not_found_handling == "single-page-application"

    def serve(self, path: str) -> Route:
        file, single = self._served_at(path), re.sub("//+", "/", path)
        may_be_final = not path.endswith((".html", "/index")) or (
            path.endswith("/index") and self.file_at(path)
        )
        if self._assets.html_handling != "none" and not (file and may_be_final):
            for meant, wanted in self._meanings(single):
                if (
                    self.file_at(meant)
                    and not self.file_at(wanted)
                    and self._served_at(wanted) == self.file_at(meant)
                ):
                    return moved(307, wanted, "")
        if file and single != path:
            return moved(307, single, "")
        return Route(200, file) if file else MISSING

    def _served_at(self, path: str) -> str | None:
        handling, stem = self._assets.html_handling, path.removesuffix("/")
        if handling == "none":
            names = [path]
        elif handling == "drop-trailing-slash":
            names = (
                ["/index.html"]
                if path == "/"
                else [path, path + ".html", path + "/index.html"] * (stem == path)
            )
        elif stem == path:
            names = [path] + [path + ".html"] * (handling == "auto-trailing-slash")
        else:
            names = [path + "index.html"] + [stem + ".html"] * (handling == "force-trailing-slash")
        return next(filter(None, map(self.file_at, names)), None)

    def _meanings(self, path: str) -> list[tuple[str, str]]:
        """The files that a path may mean, best first, each with the URL that it should have."""
        handling = self._assets.html_handling
        stem = re.sub(r"(/index(\.html)?|\.html|/)$", "", path)
        page = stem + ".html", stem + "/" if handling == "force-trailing-slash" else stem
        index = stem + "/index.html", (stem or "/") if handling == "drop-trailing-slash" else stem + "/"
        if handling != "auto-trailing-slash" and self.file_at(path):
            return [meaning for meaning in (page, index) if meaning[0] == path]
        prefers_index = path.endswith("/index.html") or (
            path.endswith("/index") and handling != "drop-trailing-slash"
        )
        return [index, page] if prefers_index else [page, index]


def _wrangler(file: HostFile) -> _Wrangler:
    return _decoded(file.name, file.text, _Wrangler)


def _decoded[Decoded](name: str, text: str, kind: type[Decoded]) -> Decoded:
    try:
        if name.endswith(".toml"):
            return msgspec.convert(tomllib.loads(text), kind)
        # JSON here may have comments and trailing commas. Their lines stay, for the sake of an error's.
        for extra in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[}\]])"):
            text = re.sub(
                rf'("(?:[^"\\]|\\.)*")|{extra}', lambda m: m[1] or "\n" * m[0].count("\n"), text, flags=re.S
            )
        return msgspec.convert(json.loads(text), kind)
    except msgspec.ValidationError as error:
        key = re.findall(r"\w+", str(error))[-1]
        raise ScanError(
            f"{name}:{text.partition(key)[0].count(chr(10)) + 1} is not valid: {error}."
        ) from None
    except (ValueError, RecursionError) as error:
        raise ScanError(f"{name} is not valid: {error}.") from None


REDIRECTS = REDIRECTS_FILE._replace(most_rules=limits.CLOUDFLARE_REDIRECTS, longest_rule=995)
