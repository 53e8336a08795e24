"""The build behind a live site. It names the file of each page, and shows the pages that nothing links to."""

from collections.abc import Iterator

from crawlcontract.hosts.files import Files, shown
from crawlcontract.hosts.static import StaticHost, spellings
from crawlcontract.model.exchange import Response
from crawlcontract.model.site import Site


class LocalRoot:
    def __init__(self, files: Files, base: str, site: Site) -> None:
        self._files, self._base, self._host = files, base, StaticHost.at(files, base)
        self._pages = [file for file in files.html if site.scope(base + file) == "site"]
        self._served: set[str] = set()

    def file_of(self, url: str) -> str | None:
        return self._host.route(url).file if self._host.site.serves(url) else None

    def name_file(self, response: Response) -> None:
        if file := self.file_of(response.url):
            response.file = shown(file)
            if "?" not in response.url:
                self._served.add(file)

    def guesses(self) -> Iterator[list[str]]:
        # An index page is known by its folder's URL, even where all links name its file.
        yield [spelled["/d/"] for file in self._pages if "/d/" in (spelled := spellings(file, self._base))]
        for choice in range(3):
            unserved = (list(spelled.values()) for _, spelled in self._unserved())
            yield [variants[choice] for variants in unserved if choice < len(variants)]

    def unserved(self) -> list[tuple[str, str]]:
        """The URL and the name of each file for which no request succeeded."""
        return [(spelled.get("/d/") or spelled["/a.html"], shown(file)) for file, spelled in self._unserved()]

    def sitemap_urls(self) -> list[str]:
        return self._files.sitemap_urls(self._base)

    def _unserved(self) -> list[tuple[str, dict[str, str]]]:
        return [(file, spellings(file, self._base)) for file in self._pages if file not in self._served]
