"""Which file answers a URL, before any of the build's own rules apply."""

import re
from typing import NamedTuple

from crawlcontract.model import urls
from crawlcontract.transport.files import Files, file_path, url_path
from crawlcontract.transport.hosts.profiles import ANSWERS, PROFILES, Profile

_STRAY_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})|%00")
_PAGE_FILE = re.compile(r"(?:(.*/|)index|(.*))\.html?", re.S)


class Route(NamedTuple):
    status: int | None  # None where a rule that cannot be modelled decides
    file: str | None = None
    location: str | None = None
    rule: tuple[str | None, int | None] | None = None  # the file and line of the rule that answers


def spellings(file: str, base: str) -> dict[str, str]:
    """The URL of an HTML file in each spelling, the preferred one first."""
    own = base + url_path(file)
    page = _PAGE_FILE.fullmatch(url_path(file))
    if not page:
        return {"/a.html": own}
    if page[1] is None:
        return {"/a": base + page[2], "/a.html": own, "/a/": f"{base}{page[2]}/"}
    folder = base + page[1]
    bare = folder if urls.split_origin(folder)[1] == "/" else folder[:-1]
    return {"/d/": folder, "/d": bare, "/d/index.html": own}


class StaticHost:
    def __init__(
        self,
        files: Files,
        base: str,
        profile: Profile = PROFILES["generic"],
        answers: dict[str, str] = ANSWERS["generic"],
    ) -> None:
        self._files, self._base, self._profile, self._answers = files, base, profile, answers

    def route(self, url: str) -> Route:
        address, mark, query = url.partition("?")
        if not (address + "/").startswith(self._base):
            return Route(404)
        path = address[len(self._base) :]
        if _STRAY_PERCENT.search(path):
            return Route(400)
        name = file_path(path)
        if "//" in "/" + name:
            name = re.sub("//+", "/", name).removeprefix("/")
        is_folder = address.endswith("/")
        for file, spelling in self._candidates(name, is_folder):
            answer = self._answers[spelling] if spelling else "200"
            if answer != "404" and file in self._files:
                location = address if answer == "200" else spellings(file, self._base)[answer]
                if location == address:
                    return Route(200, file)
                return Route(self._profile.redirect_status, location=location + mark + query)
        if name.startswith(self._profile.own_paths):
            return Route(None)
        if self._profile.bare_folder == 404 or not self._files.has_folder(name if is_folder else name + "/"):
            return Route(404)
        if is_folder:
            return Route(self._profile.bare_folder)
        return Route(self._profile.redirect_status, location=f"{address}/{mark}{query}")

    def _candidates(self, name: str, is_folder: bool) -> list[tuple[str, str | None]]:
        """The files that a path may mean, best first, each with the spelling that the path is of it."""
        extensions = self._profile.extensions
        folder = name if is_folder or not name else name + "/"
        indexes = [(f"{folder}index{extension}", "/d/" if is_folder else "/d") for extension in extensions]
        stem = name.removesuffix("/")
        names_index = stem.rpartition("/")[2] == "index"
        if is_folder:
            return [*indexes, *((stem + extension, "/a/") for extension in extensions if not names_index)]
        own = None
        if name.endswith(extensions):
            own = "/d/index.html" if name.rpartition("/")[2].rpartition(".")[0] == "index" else "/a.html"
        short = "/d/index.html" if names_index and self._answers["/a"] != "404" else "/a"
        return [(name, own), *((name + extension, short) for extension in extensions), *indexes]
