"""Netlify, and the generic host, which reads the same files and Vercel's."""

from dataclasses import replace
from functools import cached_property

from crawlcontract.config.locations import NETLIFY_TOML, Project
from crawlcontract.hosts.files import Files, is_html_file
from crawlcontract.hosts.host import MISSING, Route, moved, under
from crawlcontract.hosts.netlify_files import NetlifyFiles
from crawlcontract.hosts.rules import HostRules
from crawlcontract.hosts.static import StaticHost
from crawlcontract.hosts.vercel_file import VercelFile
from crawlcontract.model import urls
from crawlcontract.model.site import Site


class _FileFirst(StaticHost):
    """The first rule that matches decides, but a file wins over it unless it is forced."""

    def answer(self, path: str, query: str) -> Route:
        static = self.serve(path, query)
        match = self.rules.first(path, query)
        if match is None or (static != MISSING and not match.rule.is_forced):
            return static
        if match.rule.status != 200:
            return self.apply(match, query)
        rewritten = self.rewritten_path(match)
        served = self.serve(rewritten)
        if served.location:
            served = self.serve(served.location)
        if served == MISSING and self.functions.first(rewritten):
            return Route(None)
        return served._replace(rule=(match.rule.file, match.rule.line))


class Netlify(_FileFirst):
    extensions = (".html",)

    def __init__(self, files: Files, site: Site, project: Project) -> None:
        super().__init__(files, site, project)
        own_files = NetlifyFiles(self)
        self.configuration.note_absence(NETLIFY_TOML)
        setting = own_files.toml
        for key in ("build", "processing", "html", "pretty_urls"):
            setting = setting.get(key, {}) if isinstance(setting, dict) else {}
        self._has_pretty_urls = setting is not False  # type: ignore[comparison-overlap]
        self.row = "netlify" if self._has_pretty_urls else "netlify-plain"
        self.functions = HostRules([*under("/.netlify/"), *own_files.edge_functions()])
        self.header_rules = HostRules(own_files.header_rules())
        self.use(own_files.rules())

    def listed(self, name: str) -> str | None:
        return name if name in self.files else self._by_folded_name.get(name.lower())

    @cached_property
    def _by_folded_name(self) -> dict[str, str]:
        return {name.lower(): name for name in sorted(self.files)}

    def serve(self, path: str, query: str = "") -> Route:
        """It finds a file in any letter case, and redirects a page's capitals to lower case."""
        route = super().serve(path, query)
        base = self.site.base_path
        wanted = (route.location or path).partition("?")[0]
        lowered = wanted[: len(base)] + urls.normalize_escapes(wanted[len(base) :].lower())
        is_page = route.location or (route.file and is_html_file(route.file))
        return (
            moved(301, lowered, query) if self._has_pretty_urls and is_page and lowered != wanted else route
        )

    def serve_folder(self, name: str, path: str, query: str) -> Route:
        if self._has_pretty_urls and name.endswith(".html") and self.listed(name[:-5] + "/index.html"):
            return moved(301, path.removesuffix(".html") + "/", query)
        return MISSING


class Generic(_FileFirst):
    """It raises no alarm that only some hosts would earn."""

    resolves_against_file = True
    files_in_doubt = ("_redirects",)

    def __init__(self, files: Files, site: Site, project: Project) -> None:
        super().__init__(files, site, project)
        netlify, vercel = NetlifyFiles(self, is_lenient=True), VercelFile(self)
        of_vercel = [*vercel.before_files, *vercel.after_files]
        if vercel.trailing_slash is not None:  # Vercel would add or drop the slash first
            of_vercel = [replace(rule, regex=rule.regex.removesuffix("/") + "/?") for rule in of_vercel]
        self.functions = HostRules([*under("/.netlify/", "/_vercel/"), *netlify.edge_functions()])
        if vercel.exists:
            self.functions = HostRules([*self.functions.all, *vercel.function_rules()])
        self.header_rules = HostRules([*netlify.header_rules(), *vercel.header_rules])
        self.use([*netlify.rules(), *(rule for rule in of_vercel if rule.target or rule.status != 200)])
