"""What one host serves under one base path: a build, and the further builds that are mounted in it."""

from collections.abc import Iterator
from pathlib import Path

from crawlcontract.config.configuration import Configuration
from crawlcontract.crawl.target import made_up_url
from crawlcontract.fetch.base import Ready
from crawlcontract.fetch.directory import DirectoryTransport
from crawlcontract.hosts.choice import HOSTS
from crawlcontract.hosts.files import Files, file_path
from crawlcontract.hosts.static import spellings
from crawlcontract.model.errors import InputError
from crawlcontract.model.exchange import Request
from crawlcontract.model.site import Site


class Deployment:
    def __init__(self, files: Files, site: Site, configuration: Configuration, prefix: str = "") -> None:
        """`prefix` tells the names of its files from those of the scanned build."""
        self.files, self.site, self.prefix = files, site, prefix
        self.host = HOSTS[configuration.crawl.host](files, site, configuration.project)
        self._transport = DirectoryTransport(files, self.host, site, made_up_url(site))

    def fetch(self, request: Request) -> Ready:
        ready = self._transport.fetch(request)
        if self.prefix and ready.response.file:
            ready.response.file = self.prefix + ready.response.file
        return ready

    def seeds(self) -> Iterator[str]:
        for file in self.files.html:
            spelled = spellings(file, self.site.url)
            first = next((url for url in spelled.values() if self._serves(url, file)), None)
            if not first:  # Netlify serves a page only in lower case
                lowered = spellings(file.lower(), self.site.url).values()
                first = next((url for url in lowered if self._serves(url, file)), None)
            if first:
                yield first
                if self.site.excludes(first):
                    continue
            # robots.txt may name a page by its file alone.
            if spelled.get("/a.html", first) != first and self._serves(spelled["/a.html"], file):
                yield spelled["/a.html"]
        yield from self.host.literal_sources()

    def late_seeds(self) -> list[str]:
        met = self._transport.rules_met
        return [url for rule, url in self.host.pattern_samples() if (rule.file, rule.line) not in met]

    def foreign_files(self) -> Iterator[tuple[str, Path]]:
        """Each file that is not in the scanned build's folder, by its name in places."""
        for file in self.files:
            if self.prefix or self.files.is_mounted(file):
                yield self.prefix + file, Path(self.files.path(file))

    def _serves(self, url: str, file: str) -> bool:
        route = self.host.route(url)
        return route.file == file and route.rule is None


def deployments(files: Files, site: Site, configuration: Configuration) -> list[Deployment]:
    """That of the scanned build comes first. A build outside its base path is one of its own."""
    neighbours = []
    for path, folder in configuration.crawl.mounts.items():
        if not folder.is_dir():
            raise InputError(f"--mount {path}={folder} names no folder. Build it first.")
        if path == site.base_path:
            raise InputError(f"--mount {path} would hide the build that is scanned. Name a path inside it.")
        if path.startswith(site.base_path):
            files.mount(file_path(path.removeprefix(site.base_path)), Files(folder))
        else:
            neighbour = Site(site.origin + path, excluded=site.excluded)
            neighbours.append(Deployment(Files(folder), neighbour, configuration, prefix=file_path(path)))
    return [Deployment(files, site, configuration), *neighbours]
