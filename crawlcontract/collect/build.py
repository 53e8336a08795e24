"""A build directory as the target of a scan."""

from collections.abc import Iterator
from pathlib import Path

from crawlcontract.collect.published_address import published_address
from crawlcontract.collect.target import Target
from crawlcontract.config.configuration import Configuration
from crawlcontract.config.secrets import header_redactor
from crawlcontract.model import urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import Request
from crawlcontract.model.site import http_url
from crawlcontract.transport.base import Pending
from crawlcontract.transport.directory import DirectoryTransport
from crawlcontract.transport.files import Files, shown
from crawlcontract.transport.hosts.choice import HOSTS
from crawlcontract.transport.hosts.static import spellings


class Build(Target):
    mode = "directory"
    is_remote = False
    urls_ahead = 2_048

    def __init__(self, root: Path, configuration: Configuration) -> None:
        super().__init__(root, configuration)
        settings = self.settings
        self._files = files = Files(root)
        if settings.public_origin:
            address, self.site_from = http_url(settings.public_origin, "--public-origin"), "flag"
        else:
            address, self.site_from = published_address(files, settings.entry or "")
        self.site = self.site_at(address)
        self.redactor = header_redactor(settings, self.site.url)
        self.entry = self.site.entry(settings.entry)
        self.host = self._host = HOSTS[settings.host](files, self.site)
        self._transport = DirectoryTransport(files, self._host, self.site, self.made_up_url)
        self.gaps += self._host.gaps + self._host.project.gaps
        self.gaps += [
            (name, "its redirects and headers are not read") for name in self._host.unread_configuration
        ]
        self._require_entry()
        if "robots.txt" in files and self.site.base_path != "/" and not settings.robots_txt:
            reason = f"crawlers do not look for it under {self.site.base_path}"
            self.gaps.append(("robots.txt", f"{reason}; give the real one with --robots-txt"))

    def _require_entry(self) -> None:
        if self.site.excludes(self.entry):
            raise ScanError(f"--exclude matches the entry URL {self.entry}.")
        entry = self.fetch_now(Request(self.entry))
        if entry.is_html or entry.location or entry.catch_all:
            return
        example = min(self._files.html, key=lambda file: ("index" not in file, file.count("/")), default=None)
        way_out = f"such as --entry {shown(example)}" if example else "once the site is built"
        raise ScanError(
            f"{self.root} has no entry page at {urls.split_origin(self.entry)[1]}"
            f"{'' if example else ', and no HTML file at all'}. Name one with --entry, {way_out}."
        )

    def fetch(self, request: Request) -> Pending:
        return self._transport.fetch(request)

    def seeds(self) -> Iterator[str]:
        for file in self._files.html:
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
        yield from self._host.literal_sources()

    def late_seeds(self) -> list[str]:
        met = self._transport.rules_met
        return [url for rule, url in self._host.pattern_samples() if (rule.file, rule.line) not in met]

    def _serves(self, url: str, file: str) -> bool:
        route = self._host.route(url)
        return route.file == file and route.rule is None

    def sitemap_files(self) -> list[str]:
        return self._files.sitemap_urls(self.site.url)
