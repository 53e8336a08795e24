"""The hosts that a table describes: how each answers the URL variants of `a.html` and `d/index.html`."""

import re

from crawlcontract.config.locations import Project
from crawlcontract.hosts.files import Files, url_path
from crawlcontract.hosts.host import MISSING, Host, Route, moved
from crawlcontract.model import urls
from crawlcontract.model.site import Site

# A cell is a status, or the variant that the host redirects to.
_TABLE = """
host            /a    /a/   /a.html  /d    /d/   /d/index.html
generic         200   404   200      200   200   200
nginx           404   404   200      /d/   200   200
github-pages    200   404   200      /d/   200   200
netlify         200   /a    200      /d/   200   200
netlify-plain   200   200   200      200   200   200
"""
[_, *_VARIANTS], *_ROWS = map(str.split, _TABLE.strip().splitlines())
_ANSWERS = {name: dict(zip(_VARIANTS, cells, strict=True)) for name, *cells in _ROWS}
_STRAY_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})|%00")
_PAGE_FILE = re.compile(r"(?:(.*/|)index|(.*))\.html?", re.S)


def spellings(file: str, base: str) -> dict[str, str]:
    """The URL of an HTML file in each variant, the plainest one first."""
    path = url_path(file)
    page = _PAGE_FILE.fullmatch(path)
    if not page:
        return {"/a.html": base + path}
    if page[1] is None:
        return {"/a": base + page[2], "/a.html": base + path, "/a/": f"{base}{page[2]}/"}
    folder = base + page[1]
    bare = folder if urls.split_origin(folder)[1] == "/" else folder[:-1]
    return {"/d/": folder, "/d": bare, "/d/index.html": base + path}


class StaticHost(Host):
    """It reads no configuration. By default it accepts every usual variant."""

    row = "generic"
    extensions: tuple[str, ...] = (".html", ".htm")

    @classmethod
    def at(cls, files: Files, base: str) -> StaticHost:
        return cls(files, Site(base), Project(files.root, repository=None))

    def answer(self, path: str, query: str) -> Route:
        return self.serve(path, query)

    def serve(self, path: str, query: str = "") -> Route:
        base = self.site.base_path
        if not (path + "/").startswith(base):
            return MISSING
        if "%" in path and _STRAY_PERCENT.search(path):
            return Route(400)
        name = self.name_at(path)
        answers = _ANSWERS[self.row]
        for candidate, variant in self._candidates(name, path.endswith("/")):
            answer = answers[variant] if variant else "200"
            if answer != "404" and (file := self.listed(candidate)):
                wanted = (
                    path if answer == "200" else urls.split_origin(spellings(file, self.site.url)[answer])[1]
                )
                return Route(200, file) if wanted == path else moved(301, wanted, query)
        return self.serve_folder(name, path, query)

    def listed(self, name: str) -> str | None:
        return name if name in self.files else None

    def serve_folder(self, name: str, path: str, query: str) -> Route:
        """For a path that names no file, and no folder with an index page."""
        return MISSING

    def _candidates(self, name: str, is_folder: bool) -> list[tuple[str, str | None]]:
        """The files that a path may mean, best first, each with the variant that the path is of it."""
        extensions = self.extensions
        folder = name if is_folder or not name else name + "/"
        indexes = [(f"{folder}index{extension}", "/d/" if is_folder else "/d") for extension in extensions]
        stem = name.removesuffix("/")
        names_index = stem.rpartition("/")[2] == "index"
        if is_folder:
            return [*indexes, *((stem + extension, "/a/") for extension in extensions if not names_index)]
        own = None
        if name.endswith(extensions):
            own = "/d/index.html" if name.rpartition("/")[2].rpartition(".")[0] == "index" else "/a.html"
        short = "/d/index.html" if names_index and _ANSWERS[self.row]["/a"] != "404" else "/a"
        return [(name, own), *((name + extension, short) for extension in extensions), *indexes]


class GitHubPages(StaticHost):
    row = "github-pages"
