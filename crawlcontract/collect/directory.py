"""A build directory, answering as its host would."""

import mimetypes
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from crawlcontract import urls
from crawlcontract.collect.address import published_address
from crawlcontract.collect.answer import Answer
from crawlcontract.collect.files import Files, shown, url_path
from crawlcontract.collect.hosts.host import Host
from crawlcontract.collect.hosts.static import Route, spellings
from crawlcontract.collect.parser import Job, Parser, read_file
from crawlcontract.collect.source import Source
from crawlcontract.errors import ScanError
from crawlcontract.extract.html import Extractor
from crawlcontract.extract.records import Selector
from crawlcontract.settings import Settings
from crawlcontract.site import http_url

# Python's own table, since the system's differs from one machine to the next.
_CONTENT_TYPES = {**mimetypes.MimeTypes().types_map[True], ".xhtml": "application/xhtml+xml"}


class Directory(Source):
    mode = "directory"
    is_remote = False
    batch_size = 32

    def __init__(
        self, root: Path, settings: Settings, selectors: tuple[Selector, ...], parser: Parser
    ) -> None:
        super().__init__(root, settings, selectors)
        self._files = files = Files(root)
        self._parser = parser
        self.batches_ahead = 6 * parser.workers
        with suppress(OSError):  # the parser reports an unreadable file
            any(parser.expect(Path(files.path(file)).stat().st_size) for file in files.html)

        if settings.public_origin:
            address, self.site_from = http_url(settings.public_origin, "--public-origin"), "flag"
        else:
            address, self.site_from = published_address(files, settings.entry or "")
        self.site = settings.site(address)
        self.entry = self.site.entry(settings.entry)
        self._extractor = Extractor(self.site, settings.agent, selectors)
        self._is_generic = settings.host == "generic"
        self._host = Host(settings.host, files, self.site)
        self._catch_all: Route | None = None
        self._parsed: set[Hashable] = set()
        self.gaps += self._host.gaps
        self.redirect_patterns = self._host.redirect_patterns()

        entry = self._answer(self.entry)[0]
        if not (entry.is_html or entry.location):
            example = files.html[0] if files.html else None
            way_out = f"such as --entry {shown(example)}" if example else "once the site is built"
            raise ScanError(
                f"{root} has no entry page at {urls.split_origin(self.entry)[1]}"
                f"{'' if example else ', and no HTML file at all'}. Name one with --entry, {way_out}."
            )
        if "robots.txt" in files and self.site.base_path != "/" and not settings.robots_txt:
            reason = f"crawlers do not look for it under {self.site.base_path}"
            self.gaps.append(("robots.txt", f"{reason}; give the real one with --robots-txt"))

    def seeds(self) -> Iterator[str]:
        for file in self._files.html:
            spelled = spellings(file, self.site.url)
            yield from islice((url for url in spelled.values() if self._serves(url, file)), 1)
            # robots.txt may name a page by its file alone.
            if "/a.html" in spelled and self._serves(spelled["/a.html"], file):
                yield spelled["/a.html"]
        yield from self._host.literal_sources()

    def _serves(self, url: str, file: str) -> bool:
        route = self._host.route(url)
        return route.file == file and route.rule is None

    def sitemap_files(self) -> list[str]:
        return self._files.sitemap_urls(self.site.url)

    def probe(self, url: str) -> Answer:
        answer, route = self._answer(url)
        if route.status == 200:
            self._catch_all = route
        return answer

    def read(self, url: str, limit: int) -> Answer:
        answer, route = self._answer(url)
        if route.file:
            try:
                answer.body = read_file(self._files.path(route.file), limit)
            except OSError as error:
                answer.failure, answer.error = "parsing_error", f"cannot be read: {error.strerror}"
        return answer

    def submit(self, urls: list[str]) -> Callable[[], list[Answer]]:
        answers, work = [], []
        for url in urls:
            answer, route = self._answer(url)
            answers.append(answer)
            if route.file and answer.is_html:
                job = self._job(url, route.file, route)
                answer.document_key = key = route.file, job.url[: job.url.rindex("/")]
                if key not in self._parsed:
                    self._parsed.add(key)
                    work.append((answer, job))
        return self._parser.start(self._extractor, answers, work)

    def _job(self, url: str, file: str, route: Route) -> Job:
        listed, symlinks = self._files.listed_as(file)
        address = url.partition("?")[0]
        # Where endless URLs can serve one file, links are resolved against the file, so that they end.
        if symlinks > 1:
            address = self.site.url + url_path(listed)
        elif self._is_generic or route.rule or "//" in urls.split_origin(address)[1]:
            address = self.site.url + url_path(file)
        return Job(self._files.path(file), address)

    def _answer(self, url: str) -> tuple[Answer, Route]:
        if not url.startswith(self.site.origin + "/"):  # an allowed origin, of which no files are at hand
            return Answer(url, unmodelled=True), Route(None)
        route = self._host.route(url)
        answer = Answer(url, route.status, unmodelled=route.status is None, headers=self._host.headers(url))
        if route.file:
            answer.file = shown(route.file)
            extension = "." + route.file.rpartition(".")[2].lower()
            answer.content_type = _CONTENT_TYPES.get(extension, "application/octet-stream")
            answer.catch_all = bool(self._catch_all and route.rule == self._catch_all.rule)
        if route.rule and (answer.catch_all or not route.file):
            answer.file, answer.line = route.rule
        if route.location:
            answer.redirect(route.location, self.site)
        return answer, route
