"""What one host serves under one base path: a build, and the further builds that are mounted in it."""

import os
from collections.abc import Iterator
from pathlib import Path

from crawlcontract.config.configuration import Configuration
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.crawl.scan_facts import record_input
from crawlcontract.crawl.target import made_up_url
from crawlcontract.fetch.base import Ready
from crawlcontract.fetch.directory import DirectoryTransport
from crawlcontract.hosts.choice import HOSTS
from crawlcontract.hosts.files import Files, file_path, shown
from crawlcontract.hosts.static import spellings
from crawlcontract.model.errors import InputError
from crawlcontract.model.exchange import Request
from crawlcontract.model.site import Site


class Deployment:
    def __init__(self, files: Files, site: Site, configuration: Configuration, prefix: str = "") -> None:
        """`prefix` is the path from the scanned build's folder to its own."""
        self.files, self.site, self._prefix, self._project = files, site, prefix, configuration.project
        self.host = HOSTS[configuration.crawl.host](files, site, configuration.project)
        self._transport = DirectoryTransport(files, self.host, site, made_up_url(site))

    def fetch(self, request: Request) -> Ready:
        ready = self._transport.fetch(request)
        if self._prefix and ready.response.file:
            ready.response.file = self._place_name(ready.response.file)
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

    @property
    def configuration_names(self) -> list[str]:
        return [self._place_name(one.name) for one in self.host.configuration.used]

    def record(self, recorder: Recorder) -> None:
        """What its host cannot do, and where each file is that the scanned build's folder does not hold."""
        host = self.host
        unread = [(name, "its redirects and headers are not read") for name in host.unread_configuration]
        for subject, reason in host.gaps + host.configuration.gaps + unread:
            recorder.add("gaps", subject=self._place_name(subject), reason=reason)
        for flaw in host.flaws:
            recorder.add("host_flaws", **flaw._replace(file=self._place_name(flaw.file))._asdict())
        elsewhere = {one.name: one.path for one in host.configuration.used if not one.is_in_build}
        for file in sorted(one for one in self.files if self._prefix or self.files.is_mounted(one)):
            elsewhere[shown(self._prefix + file)] = Path(self.files.path(file))
        for name, path in elsewhere.items():
            record_input(recorder, name, path, self._project)

    def _place_name(self, name: str) -> str:
        """A host's configuration above the build is named from the project's top."""
        return self._prefix + name if name.partition(":")[0] in self.files else name

    def _serves(self, url: str, file: str) -> bool:
        route = self.host.route(url)
        return route.file == file and route.rule is None


def deployments(files: Files, site: Site, configuration: Configuration) -> list[Deployment]:
    """That of the scanned build comes first. A build outside its base path is one of its own."""
    neighbours = []
    for path, folder in configuration.crawl.mounts.items():
        if not folder.is_dir() or not any(folder.iterdir()):
            raise InputError(f"--mount {path}={folder} names no folder that has files. Build it first.")
        if path == site.base_path:
            raise InputError(f"--mount {path} would hide the build that is scanned. Name a path inside it.")
        if path.startswith(site.base_path):
            files.mount(file_path(path.removeprefix(site.base_path)), Files(folder))
        else:
            neighbour = Site(site.origin + path, excluded=site.excluded)
            prefix = Path(os.path.relpath(folder, files.root)).as_posix() + "/"
            neighbours.append(Deployment(Files(folder), neighbour, configuration, prefix))
    return [Deployment(files, site, configuration), *neighbours]
