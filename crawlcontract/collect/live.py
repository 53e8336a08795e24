"""A site on a server as the target of a scan."""

import re
from collections.abc import Iterator

from crawlcontract.collect.catch_all import CatchAll
from crawlcontract.collect.robots import Robots, denial
from crawlcontract.collect.target import MADE_UP_NAME, Target
from crawlcontract.config.configuration import Configuration
from crawlcontract.config.secrets import Secrets
from crawlcontract.model import limits, urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import Request, Response, bytes_of, is_html, media_type
from crawlcontract.model.site import Site, as_folder, http_url
from crawlcontract.transport.base import Amended, Pending
from crawlcontract.transport.files import Files, shown
from crawlcontract.transport.hosts.static import StaticHost, spellings
from crawlcontract.transport.http import HttpTransport
from crawlcontract.transport.preview import PreviewTransport

_PASSWORD_FIELD = re.compile(rb"type=.?password", re.I)


class Live(Target):
    mode = "live"
    is_remote = True

    def __init__(self, typed: str, configuration: Configuration) -> None:
        super().__init__(configuration.crawl.local_root, configuration)
        settings = self.settings
        self._secrets = Secrets(typed, settings)
        self._typed = self._secrets.url
        self.redactor = self._secrets.redactor
        self.has_cookie = "cookie" in self._secrets.headers
        self.has_session = self.has_cookie or "authorization" in self._secrets.headers
        self.site = self._site_for(self._typed)
        self.urls_ahead = 16 * settings.concurrency  # enough that one slow response idles no other slot
        self._files = Files(settings.local_root) if settings.local_root else None
        self._local: StaticHost | None = None
        self._served: set[str] = set()
        self._catch_all: CatchAll | None = None
        self._login_page: str | None = None  # where the entry redirects, if that looks like one
        self._entry_pages: set[str] = set()
        self._http = HttpTransport(self._secrets, settings)
        self._preview = PreviewTransport(self._http, self.site)

    def connect(self) -> None:
        """Settles what the site is, and where its crawl starts."""
        settings = self.settings
        start, final = self._follow_entry()
        self.site = self._preview.site = self._site_for(start, final)
        self.entry = self.site.entry(settings.entry) if settings.entry else self.site.to_public(start)
        if self.site.scope(self.entry) != "site":
            self.entry = self.site.to_public(final)
        if self.site.scope(self.entry) != "site":
            self.entry = self.site.start
        if self.site.scope(self.entry) != "site":
            raise ScanError(f"--path-prefix {settings.path_prefix} is outside {self.site.url}.")
        self._entry_pages = {self.entry, self.site.to_public(final), self.site.start}
        self._entry_pages |= {url + "index.html" for url in self._entry_pages}
        if self._files:
            self._local = StaticHost.at(self._files, self._local_base)
            robots = self.robots(self.site.url)  # it was read before the build's place was known
            file = robots.file or self._file_of(robots.url)
            self.robots_by_origin[self.site.origin] = robots._replace(file=file)

    def _follow_entry(self) -> tuple[str, str]:
        """The first URL on the site's origin, and the one at which the entry's redirects end."""
        settings, start = self.settings, self._typed
        self.site_from = "flag" if settings.public_origin else "entry URL"
        url = self.site.to_public(start)
        for _ in range(limits.REDIRECT_HOPS):
            response = self._read_entry(url)
            if not response.location:
                break
            url = response.location
            if not url.startswith(self.site.origin + "/"):
                if settings.public_origin or self._secrets.headers or not urls.is_http(url):
                    raise ScanError(
                        f"{start} redirects to another origin, {url.partition('?')[0]}. If that is a login "
                        "page, pass the preview's secret with --header; if it is the site, scan that address."
                    )
                self._refuse_sign_on(url)
                start = url
                self.site = self._preview.site = self._site_for(url)
        if not response.is_html:
            hint = "It must be a page."
            if response.status in (401, 403):
                hint = (
                    "Check its credentials."
                    if self._secrets.headers
                    else "Pass its credentials with --header."
                )
            raise ScanError(f"The entry URL {self.site.to_preview(url)} {response.describe()}. {hint}")
        self._entry_response, address = response, url.partition("?")[0]
        if url != self.site.to_public(start) and (
            re.search(urls.LOGIN_PATH, urls.split_origin(address)[1])
            or _PASSWORD_FIELD.search(bytes_of(response.body))
        ):
            self._login_page = address
        return start, self.site.to_preview(url)

    def _refuse_sign_on(self, elsewhere: str) -> None:
        page = elsewhere.partition("?")[0]
        if self.site.is_twin(page) or denial(self.robots(self.site.url), self.made_up_url, self.settings):
            return
        url = self.made_up_url
        for _ in range(limits.CRAWLER_HOPS):
            if url.startswith(self.site.origin + "/"):
                url = self.fetch_now(Request(url, is_html)).location or ""
        if url.partition("?")[0] == page:
            raise ScanError(
                f"Every path of {self._typed} redirects to {page}, which looks like a sign-on page. "
                "Pass the credentials with --header. If that is the site, scan its address."
            )

    def _site_for(self, start: str, final: str | None = None) -> Site:
        origin = urls.split_origin(start)[0] + "/"
        if not self.settings.public_origin:
            return self.site_at(origin)
        public = as_folder(http_url(self.settings.public_origin, "--public-origin"))
        public_origin, base = urls.split_origin(public)
        if as_folder(final or start).startswith(origin + base[1:]):
            return self.site_at(public, (origin, public_origin + "/"))
        return self.site_at(public, (_served_folder(start), public))

    @property
    def _local_base(self) -> str:
        return _served_folder(self.site.to_public(self._typed) if self.site.preview else self.entry)

    def _read_entry(self, url: str) -> Response:
        if self.site.excludes(url):
            raise ScanError(f"--exclude matches the entry URL {self.site.to_preview(url)}.")
        if denial(self.robots(url), url, self.settings):
            raise ScanError(
                f"robots.txt blocks the entry URL {self.site.to_preview(url)} for crawlcontract. Pass "
                "--ignore-robots if the site is yours, or the production file with --robots-txt."
            )
        return self.fetch_now(Request(url, is_html))

    def robots(self, url: str) -> Robots:
        robots = super().robots(url)
        delay = 0 if self.settings.ignore_robots else robots.crawler.crawl_delay
        if delay > limits.WAIT_SECONDS:
            raise ScanError(
                f"robots.txt asks for a Crawl-delay of {delay:g} seconds, and {limits.WAIT_SECONDS} is the "
                "most that is honoured. Pass --ignore-robots if the site is yours."
            )
        if delay:
            self._http.crawl_delays[urls.split_origin(self.site.to_preview(url))[0]] = delay
        return robots

    def fetch(self, request: Request) -> Pending:
        return Amended(self._preview.fetch(request), self._placed)

    def fetch_now(self, request: Request) -> Response:
        return self._placed(self._preview.fetch_and_keep(request))

    def probe(self, url: str) -> Response:
        response = super().probe(url)
        if self._login_page and (response.location or "").partition("?")[0] == self._login_page:
            raise ScanError(
                f"Every path of {self._typed} redirects to {self.site.to_preview(self._login_page)}, "
                "which looks like a login page. Pass valid credentials with --header, or scan that address."
            )
        if response.is_success or (response.body and is_html(media_type(response.content_type))):
            self._catch_all = CatchAll(response, self.reader)
            self.probe_is_like_entry = response.is_success and self._catch_all.gave(self._entry_response)
        onward = response.location or ""
        is_open = MADE_UP_NAME in onward and self.site.scope(onward) == "site"
        if is_open and not denial(self.robots(onward), onward, self.settings):
            self.probe_landing = self.fetch_now(Request(onward, is_html))
        return response

    def _placed(self, response: Response) -> Response:
        """Notes whether the catch-all gave a response, or else which file of --local-root did."""
        url = response.url
        if response.is_success:
            if self._catch_all and response.body and url.partition("?")[0] not in self._entry_pages:
                response.catch_all = self._catch_all.gave(response)
            if not response.catch_all and (file := self._file_of(url)):
                response.file = shown(file)
                if "?" not in url:
                    self._served.add(file)
        return response

    def _file_of(self, url: str) -> str | None:
        return self._local.route(url).file if self._local and self._local.site.serves(url) else None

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
        for file in files:
            if file not in self._served:
                spelled = spellings(file, base)
                self.unserved.append((spelled.get("/d/") or spelled["/a.html"], shown(file)))

    def sitemap_files(self) -> list[str]:
        return self._files.sitemap_urls(self._local_base) if self._files else []

    def close(self) -> None:
        self._http.close()


def _served_folder(url: str) -> str:
    """The folder that an entry URL stands for, whether it names the folder or a page in it."""
    return (
        urls.folder_of(url) if url.partition("?")[0].endswith((".html", ".htm", ".php")) else as_folder(url)
    )
