"""A site on a server."""

import asyncio
import re
from collections.abc import Callable, Iterator

from crawlcontract import limits, urls
from crawlcontract.collect.answer import Answer, Header, is_html
from crawlcontract.collect.catch_all import CatchAll
from crawlcontract.collect.fetcher import Fetcher
from crawlcontract.collect.files import Files, shown
from crawlcontract.collect.hosts.static import StaticHost, spellings
from crawlcontract.collect.http import Client, Response
from crawlcontract.collect.parser import Job, Parser
from crawlcontract.collect.robots import Robots, denial
from crawlcontract.collect.secrets import Secrets
from crawlcontract.collect.source import PROBE, Source
from crawlcontract.errors import ScanError
from crawlcontract.extract.html import Extractor
from crawlcontract.extract.records import Selector
from crawlcontract.settings import Settings
from crawlcontract.site import Site, as_folder, http_url
from crawlcontract.text import counted

_LOGIN_PATH = re.compile(r"\b(log[-_]?[io]n|sign[-_]?in|sso|o?auth)\b", re.I)
_PASSWORD_FIELD = re.compile(rb"type=.?password", re.I)


class Live(Source):
    mode = "live"
    is_remote = True
    batch_size = 8

    def __init__(
        self, typed: str, settings: Settings, selectors: tuple[Selector, ...], parser: Parser
    ) -> None:
        super().__init__(settings.local_root, settings, selectors)
        self._typed = http_url(typed, "A live scan")
        self._secrets = Secrets(typed, settings)
        self.redact = self._secrets.redact
        self._client = Client(urls.split_origin(self._typed)[0], self._secrets, settings)
        self._parser = parser
        self._files = Files(settings.local_root) if settings.local_root else None
        self._local: StaticHost | None = None
        self._served: set[str] = set()
        # Enough that one slow answer does not idle the other slots.
        self.batches_ahead = 2 * settings.concurrency + 2 * parser.workers
        self._catch_all: CatchAll | None = None
        self._login_page: str | None = None  # where the entry redirects, if that looks like one
        self._entry_pages: set[str] = set()
        self._fetcher = Fetcher(self._client)

    def connect(self) -> None:
        """Settles what the site is, and where its crawl starts."""
        settings = self.settings
        start, final = self._follow_entry()
        self.site = self._site_at(start, final)
        self.entry = self.site.entry(settings.entry) if settings.entry else self.site.to_public(start)
        if self.site.scope(self.entry) != "site":
            self.entry = self.site.to_public(final)
        if self.site.scope(self.entry) != "site":
            self.entry = self.site.start
        if self.site.scope(self.entry) != "site":
            raise ScanError(f"--path-prefix {settings.path_prefix} lies outside {self.site.url}.")
        self._entry_pages = {self.entry, self.site.to_public(final), self.site.start}
        self._entry_pages |= {url + "index.html" for url in self._entry_pages}
        self._extractor = Extractor(self.site, settings.agent, self.selectors)
        if self._files:
            self._local = StaticHost(self._files, self._local_base)
            robots = self.robots(self.site.url)  # it was read before the build's place was known
            file = robots.file or self._local.route(robots.url).file
            self._robots[self.site.origin] = robots._replace(file=file)

    def _follow_entry(self) -> tuple[str, str]:
        """The first URL on the site's origin, and the one at which the entry's redirects end."""
        settings, start = self.settings, self._typed
        self.site_from = "flag" if settings.public_origin else "entry URL"
        self.site = self._site_at(start)
        url = self.site.to_public(start)
        for _ in range(limits.REDIRECT_HOPS):
            answer = self._read_entry(url)
            if not answer.location:
                break
            url = answer.location
            if not url.startswith(self.site.origin + "/"):
                if settings.public_origin or self._secrets.headers or not urls.is_http(url):
                    raise ScanError(
                        f"{start} redirects to another origin, {url.partition('?')[0]}. If that is a login "
                        "page, pass the preview's secret with --header; if it is the site, scan that address."
                    )
                self.site, start = self._site_at(url), url
        if not answer.is_html:
            hint = "It must be a page."
            if answer.status in (401, 403):
                hint = (
                    "Check its credentials."
                    if self._secrets.headers
                    else "Pass its credentials with --header."
                )
            raise ScanError(f"The entry URL {self.site.to_preview(url)} {answer.describe()}. {hint}")
        address = url.partition("?")[0]
        if url != self.site.to_public(start) and (
            _LOGIN_PATH.search(urls.split_origin(address)[1]) or _PASSWORD_FIELD.search(answer.body)
        ):
            self._login_page = address
        return start, self.site.to_preview(url)

    def _site_at(self, start: str, final: str | None = None) -> Site:
        origin = urls.split_origin(start)[0] + "/"
        if not self.settings.public_origin:
            return self.settings.site(origin)
        public = as_folder(http_url(self.settings.public_origin, "--public-origin"))
        public_origin, base = urls.split_origin(public)
        if as_folder(final or start).startswith(origin + base[1:]):
            return self.settings.site(public, (origin, public_origin + "/"))
        return self.settings.site(public, (_served_folder(start), public))

    @property
    def _local_base(self) -> str:
        return _served_folder(self.site.to_public(self._typed) if self.site.preview else self.entry)

    def _read_entry(self, url: str) -> Answer:
        if denial(self.robots(url), url, self.settings):
            raise ScanError(
                f"robots.txt denies the entry URL {self.site.to_preview(url)} to crawlcontract. Pass "
                "--ignore-robots if the site is yours, or the production file with --robots-txt."
            )
        return self._answer(url, self._fetcher.fetch_now(self.site.to_preview(url), None))

    def robots(self, url: str) -> Robots:
        robots = super().robots(url)
        delay = 0 if self.settings.ignore_robots else robots.crawler.crawl_delay
        if delay > limits.WAIT_SECONDS:
            raise ScanError(
                f"robots.txt asks for a Crawl-delay of {delay:g} seconds, and {limits.WAIT_SECONDS} is the "
                "most that is honoured. Pass --ignore-robots if the site is yours."
            )
        if delay:
            self._client.crawl_delays[urls.split_origin(self.site.to_preview(url))[0]] = delay
        return robots

    def read(self, url: str, limit: int) -> Answer:
        response = self._fetcher.fetch_now(self.site.to_preview(url), limit)
        answer = self._answer(url, response)
        if not is_html(answer.content_type):
            response.body = b""
        elif len(response.body) > limit:  # cut short, so of no use as a page
            del self._fetcher.kept[self.site.to_preview(url)]
        return answer

    def probe(self, url: str) -> Answer:
        answer = self.read(url, limits.BODY_BYTES)
        for _ in range(limits.REDIRECT_HOPS):  # a server may first add a slash or a language
            target = (answer.location or "").partition("?")[0]
            if PROBE not in target or self.site.scope(target) != "site":
                break
            answer = self.read(target, limits.BODY_BYTES)
        if self._login_page and (answer.location or "").partition("?")[0] == self._login_page:
            raise ScanError(
                f"Every path of {self._typed} redirects to {self.site.to_preview(self._login_page)}, "
                "which looks like a login page. Pass valid credentials with --header, or scan that address."
            )
        if answer.status == 200:
            self._catch_all = CatchAll(answer, self._extractor)
        return answer

    def submit(self, urls: list[str]) -> Callable[[], list[Answer]]:
        future = self._fetcher.run(self._visit_all(urls))
        return lambda: future.result()()

    async def _visit_all(self, batch: list[str]) -> Callable[[], list[Answer]]:
        answers, work = await asyncio.gather(*map(self._visit, batch)), []
        for answer in answers:
            if answer.is_html:
                answer.document_key = answer.url
                self._parser.expect(len(answer.body))
                work.append((answer, Job(answer.body, answer.url, answer.content_type)))
            answer.body = b""
        return self._parser.start(self._extractor, answers, work)

    async def _visit(self, url: str) -> Answer:
        return self._answer(url, await self._fetcher.fetch(self.site.to_preview(url)))

    def _answer(self, url: str, response: Response) -> Answer:
        answer = Answer(url, response.status, response.header("content-type"), body=response.body)
        answer.failure, answer.error = response.failure, response.error
        answer.headers = [Header(name, value) for name, value in response.headers]
        if response.location is not None:
            address, mark, fragment = response.location.partition("#")
            answer.redirect(
                (urls.resolve(address, self.site.to_preview(url)) or address) + mark + fragment, self.site
            )
        if response.status == 200:
            if self._catch_all and response.body and url.partition("?")[0] not in self._entry_pages:
                answer.catch_all = self._catch_all.gave(answer)
            if self._local and not answer.catch_all and (file := self._local.route(url).file):
                answer.file = shown(file)
                if "?" not in url:
                    self._served.add(file)
        return answer

    def guesses(self) -> Iterator[list[str]]:
        if not self._files:
            return
        base = self._local_base
        files = [file for file in self._files.html if self.site.scope(base + file) == "site"]
        # An index page is known by its folder's URL, even where all links name its file.
        yield [spelled["/d/"] for file in files if "/d/" in (spelled := spellings(file, base))]
        for choice in range(3):
            unserved = (list(spellings(file, base).values()) for file in files if file not in self._served)
            yield [spelled[choice] for spelled in unserved if choice < len(spelled)]
        missed = [file for file in files if file not in self._served]
        if missed and self.settings.max_depth is None:
            reason = f"{counted(len(missed), 'HTML file')} could not be had from the server"
            self.gaps.append(("--local-root", f"{reason}, such as {shown(missed[0])}"))

    def sitemap_files(self) -> list[str]:
        return self._files.sitemap_urls(self._local_base) if self._files else []

    def close(self) -> None:
        self._fetcher.close()


def _served_folder(url: str) -> str:
    """The folder that an entry URL stands for, whether it names the folder or a page in it."""
    return (
        urls.folder_of(url) if url.partition("?")[0].endswith((".html", ".htm", ".php")) else as_folder(url)
    )
