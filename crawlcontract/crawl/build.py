"""A build directory as the target of a scan."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.secrets import header_redactor
from crawlcontract.crawl.deployment import deployments
from crawlcontract.crawl.published_address import published_address
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.crawl.robots import RobotsFiles
from crawlcontract.crawl.target import Target, site_at
from crawlcontract.fetch.base import Pending
from crawlcontract.hosts.files import Files, is_html_file, shown
from crawlcontract.model import urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import Request
from crawlcontract.model.site import http_url
from crawlcontract.read.reader import Reader


class Build(Target):
    mode = "directory"

    def __init__(self, folder: Path, configuration: Configuration) -> None:
        settings = self._settings = configuration.crawl
        self.folder = folder
        self._files = files = Files(folder)
        if settings.public_origin:
            address, self.site_from = http_url(settings.public_origin, "--public-origin"), "flag"
        else:
            address, self.site_from = published_address(files, settings.entry or "")
        self.site = replace(site_at(address, settings), mounts=tuple(settings.mounts))
        self.entry = self.site.entry(settings.entry)
        self.redactor = header_redactor(settings, self.site.url)
        self.reader = Reader(self.site, configuration.policy.selectors())
        self.robots = RobotsFiles(self.site, settings, self.fetch_now, configuration.gate.fail_on_dead)
        self._deployments = deployments(files, self.site, configuration)
        self._innermost_first = sorted(self._deployments, key=lambda one: one.site.url, reverse=True)
        self._host = self._deployments[0].host
        self._require_entry()

    def _require_entry(self) -> None:
        if self.site.excludes(self.entry):
            raise ScanError(f"--exclude matches the entry URL {self.entry}.")
        entry = self.fetch_now(Request(self.entry))
        if entry.is_html or entry.location or entry.catch_all:
            return
        example = min(self._files.html, key=lambda file: ("index" not in file, file.count("/")), default=None)
        way_out = f"such as --entry {shown(example)}" if example else "once the site is built"
        raise ScanError(
            f"{self.folder} has no entry page at {urls.split_origin(self.entry)[1]}"
            f"{'' if example else ', and no HTML file at all'}. Name one with --entry, {way_out}."
        )

    def fetch(self, request: Request) -> Pending:
        for deployment in self._innermost_first:
            if (request.url.partition("?")[0] + "/").startswith(deployment.site.url):
                return deployment.fetch(request)
        return self._deployments[0].fetch(request)

    def seeds(self) -> Iterator[str]:
        return (url for deployment in self._deployments for url in deployment.seeds())

    def late_seeds(self) -> list[str]:
        return [url for deployment in self._deployments for url in deployment.late_seeds()]

    def sitemap_files(self) -> list[str]:
        return [url for one in self._deployments for url in one.files.sitemap_urls(one.site.url)]

    def record(self, recorder: Recorder) -> dict[str, object]:
        host = self._host
        for deployment in self._deployments:
            deployment.record(recorder)
        if "robots.txt" in self._files and self.site.base_path != "/" and not self._settings.robots_txt:
            reason = f"crawlers do not look for it under {self.site.base_path}"
            recorder.add(
                "gaps", subject="robots.txt", reason=f"{reason}; give the real one with --robots-txt"
            )
        for file in host.files:
            if not is_html_file(file):
                recorder.add("files", file=shown(file))
        # A rule on the query is left out: the pages that a diff asks about have none.
        for position, rule in enumerate(
            one for one in (*host.rules.all, *host.functions.all) if not one.query
        ):
            recorder.add(
                "redirect_patterns",
                position=position,
                prefix=rule.prefix,
                regex=rule.regex,
                target=rule.target,
                status=rule.status,
            )
        return {
            "host": self._settings.host,
            "host_configuration": sorted(
                {name for one in self._deployments for name in one.configuration_names}
            ),
            "unread_configuration": host.unread_configuration,
        }
