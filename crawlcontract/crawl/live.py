"""A site on a server as the target of a scan."""

from collections.abc import Iterator

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.secrets import Secrets
from crawlcontract.crawl.catch_all import CatchAll
from crawlcontract.crawl.local_root import LocalRoot
from crawlcontract.crawl.login import is_signed_out, looks_like_login
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.crawl.robots import RobotsFiles
from crawlcontract.crawl.target import MADE_UP_NAME, NOT_FOUND, Probe, Target, site_at
from crawlcontract.fetch.base import Amended, Pending, Server
from crawlcontract.fetch.journal.journal import Journal
from crawlcontract.fetch.journal.transport import JournalTransport
from crawlcontract.fetch.preview import PreviewTransport
from crawlcontract.hosts.files import Files
from crawlcontract.model import limits, urls
from crawlcontract.model.errors import ScanError, WrongSiteError
from crawlcontract.model.exchange import Request, Response, is_html, media_type
from crawlcontract.model.site import Site, as_folder, http_url
from crawlcontract.read.reader import Reader

_SIGNED_OUT = (
    "The entry {} is now closed to the scan. The session seems to have ended: pass fresh credentials."
)


class Live(Target):
    is_remote = True

    def __init__(
        self, secrets: Secrets, configuration: Configuration, server: Server, journal: Journal
    ) -> None:
        """It follows the entry's redirects, which settle what the site is and where its crawl starts."""
        settings = self._settings = configuration.crawl
        self._typed, self._has_headers, self.redactor = secrets.url, bool(secrets.headers), secrets.redactor
        self.has_cookie = "cookie" in secrets.headers
        self.has_session = self.has_cookie or "authorization" in secrets.headers
        self.folder, self.site_from = settings.local_root, "flag" if settings.public_origin else "entry URL"
        files = Files(self.folder) if self.folder else None
        self._local: LocalRoot | None = None
        self._catch_all: CatchAll | None = None
        self.site = self._site_for(self._typed)
        self._server, self._kept = server, JournalTransport(server, journal)
        self._preview = PreviewTransport(self._kept, self.site)
        self.robots = RobotsFiles(
            self.site, settings, self.fetch_now, configuration.gate.fail_on_dead, self._pace
        )

        start, hops = self._follow_entry()
        self._entry_response = hops[-1]
        served_at = [self.site.to_preview(hop.url) for hop in hops]
        final = self._entry_url = served_at[-1]
        was_redirected = self._entry_response.url != self.site.to_public(start)
        self._move_to(self._site_for(start, final))
        if was_redirected and looks_like_login(self._entry_response):
            self._refuse_wall(
                self.site.to_public(final), "Pass valid credentials with --header, or scan that address."
            )
        self.entry = self._entry_among(start, final)
        public = list(map(self.site.to_public, served_at))
        self.entry_hops = public[public.index(self.entry) + 1 :] if self.entry in public else ()
        self._entry_pages = {
            url + name
            for url in (self.entry, self.site.to_public(final), self.site.start)
            for name in ("", "index.html")
        }
        self.reader = Reader(
            self.site, configuration.policy.selectors(), notes_nofollow=True, notes_sign_out=self.has_session
        )
        server.watch(final)
        if len(journal):
            self._require_entry_again()
        if files:
            self._use_local_root(files)

    def _follow_entry(self) -> tuple[str, list[Response]]:
        """The first URL on the site's origin, and each response from the typed URL to the page."""
        start, hops = self._typed, []
        url = self.site.to_public(start)
        for _ in range(limits.REDIRECT_HOPS):
            hops.append(response := self._read_entry(url))
            if not response.location:
                break
            url = response.location
            if not url.startswith(self.site.origin + "/"):
                if self._settings.public_origin or self._has_headers or not urls.is_http(url):
                    raise ScanError(
                        f"{start} redirects to another origin, {url.partition('?')[0]}. If that is a login "
                        "page, pass the preview's secret with --header; if it is the site, scan that address."
                    )
                if not self.site.is_twin(url):
                    self._refuse_wall(
                        url, "Pass the credentials with --header. If that is the site, scan its address."
                    )
                start = url
                self._move_to(self._site_for(url))
        self._require_page(self.site.to_preview(url), response)
        return start, hops

    def _require_entry_again(self) -> None:
        """Kept answers must not pass a site that is down now, or whose credentials have expired."""
        response = self._entry_now()
        if response.is_answer or not self._settings.allow_partial:
            self._require_page(self._entry_url, response)
        if self.has_session and is_signed_out(self._entry_response, response, self.reader):
            raise ScanError(_SIGNED_OUT.format(self._entry_url))

    def require_session(self) -> None:
        if self.has_session and is_signed_out(self._entry_response, self._entry_now(), self.reader):
            raise WrongSiteError(_SIGNED_OUT.format(self._entry_url))

    def _entry_now(self) -> Response:
        return self._server.fetch(Request(self._entry_url, is_html)).result()

    def _require_page(self, url: str, response: Response) -> None:
        if not response.is_html:
            hint = "It must be a page."
            if response.status in (401, 403) or (response.location and self.has_session):
                hint = (
                    "Check its credentials." if self._has_headers else "Pass its credentials with --header."
                )
            raise ScanError(f"The entry URL {url} {response.describe()}. {hint}")

    def _read_entry(self, url: str) -> Response:
        if self.site.excludes(url):
            raise ScanError(f"--exclude matches the entry URL {self.site.to_preview(url)}.")
        if self.robots.denial(url):
            raise ScanError(
                f"robots.txt blocks the entry URL {self.site.to_preview(url)} for crawlcontract. Pass "
                "--ignore-robots if the site is yours, or the production file with --robots-txt."
            )
        return self.fetch_now(Request(url, is_html))

    def _refuse_wall(self, landing: str, way_out: str) -> None:
        """`landing` is where the entry redirects. It is a wall if a made-up URL leads there too."""
        page, url = landing.partition("?")[0], self.made_up_url
        for _ in range(limits.CRAWLER_HOPS):
            if (
                not url.startswith(self.site.origin + "/")
                or self.site.excludes(url)
                or self.robots.denial(url)
            ):
                return
            url = self.fetch_now(Request(url, error_bodies=NOT_FOUND)).location or ""
            if url.partition("?")[0] == page:
                raise ScanError(
                    f"Every path of {self._typed} redirects to {self.site.to_preview(page)}, "
                    f"which looks like a login page. {way_out}"
                )

    def _site_for(self, start: str, final: str | None = None) -> Site:
        settings, origin = self._settings, urls.split_origin(start)[0] + "/"
        if not settings.public_origin:
            return site_at(origin, settings)
        public = as_folder(http_url(settings.public_origin, "--public-origin"))
        public_origin, base = urls.split_origin(public)
        if as_folder(final or start).startswith(origin + base[1:]):
            return site_at(public, settings, (origin, public_origin + "/"))
        return site_at(public, settings, (_served_folder(start), public))

    def _move_to(self, site: Site) -> None:
        self.site = self._preview.site = self.robots.site = site

    def _entry_among(self, start: str, final: str) -> str:
        site, named = self.site, self._settings.entry
        for url in (site.entry(named) if named else site.to_public(start), site.to_public(final), site.start):
            if site.scope(url) == "site":
                return url
        raise ScanError(f"--path-prefix {self._settings.path_prefix} is outside {site.url}.")

    def _use_local_root(self, files: Files) -> None:
        base = _served_folder(self.site.to_public(self._typed) if self.site.preview else self.entry)
        self._local = LocalRoot(files, base, self.site)
        robots = self.robots.of(self.site.url)  # it was read before the build's place was known
        self.robots.by_origin[self.site.origin] = robots._replace(
            file=robots.file or self._local.file_of(robots.url)
        )

    def _pace(self, origin: str, seconds: float) -> None:
        self._server.pace(urls.split_origin(self.site.to_preview(origin + "/"))[0], seconds)

    def fetch(self, request: Request) -> Pending:
        return Amended(self._preview.fetch(request), self._placed)

    def fetch_ahead(self, request: Request) -> Response:
        return self._placed(self._preview.fetch_ahead(request))

    def withdraw(self, url: str) -> None:
        self._kept.withdraw(self.site.to_preview(url))

    def probe(self) -> Probe:
        response, landing, is_like_entry = super().probe().response, None, False
        if response.is_success or (response.body and is_html(media_type(response.content_type))):
            self._catch_all = CatchAll(response, self.reader)
            is_like_entry = response.is_success and self._catch_all.gave(self._entry_response)
        onward = response.location or ""
        if MADE_UP_NAME in onward and self.site.scope(onward) == "site" and not self.robots.denial(onward):
            landing = self.fetch_now(Request(onward, is_html))
        return Probe(response, landing, is_like_entry)

    def _placed(self, response: Response) -> Response:
        """Notes whether the catch-all gave a response, or else which file of --local-root did."""
        if response.is_success:
            if self._catch_all and response.body and response.url.partition("?")[0] not in self._entry_pages:
                response.catch_all = self._catch_all.gave(response)
            if self._local and not response.catch_all:
                self._local.name_file(response)
        return response

    def guesses(self) -> Iterator[list[str]]:
        return self._local.guesses() if self._local else iter(())

    def sitemap_files(self) -> list[str]:
        return self._local.sitemap_urls() if self._local else []

    def record(self, recorder: Recorder) -> dict[str, object]:
        for url, file in self._local.unserved() if self._local else ():
            recorder.add("unserved", url_id=recorder.ids[url], file=file)
        return {"unread_configuration": []}


def _served_folder(url: str) -> str:
    """The folder that an entry URL stands for, whether it names the folder or a page in it."""
    return (
        urls.folder_of(url) if url.partition("?")[0].endswith((".html", ".htm", ".php")) else as_folder(url)
    )
