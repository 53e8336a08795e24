"""A site on a server as the target of a scan."""

from collections.abc import Iterator

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.secrets import Secrets
from crawlcontract.crawl.catch_all import CatchAll
from crawlcontract.crawl.entry import Entry, site_for
from crawlcontract.crawl.local_root import LocalRoot
from crawlcontract.crawl.login import is_signed_out
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.crawl.robots import RobotsFiles
from crawlcontract.crawl.target import MADE_UP_NAME, Probe, Target
from crawlcontract.fetch.base import Amended, Pending, Server
from crawlcontract.fetch.journal.journal import Journal
from crawlcontract.fetch.journal.transport import JournalTransport
from crawlcontract.fetch.preview import PreviewTransport
from crawlcontract.hosts.files import Files
from crawlcontract.model import urls
from crawlcontract.model.errors import ScanError, WrongSiteError
from crawlcontract.model.exchange import Request, Response, is_html, media_type
from crawlcontract.read.reader import Reader

_SIGNED_OUT = (
    "The entry {} is now closed to the scan. The session seems to have ended: pass fresh credentials."
)


class Live(Target):
    mode = "live"

    def __init__(
        self, secrets: Secrets, configuration: Configuration, server: Server, journal: Journal
    ) -> None:
        settings = self._settings = configuration.crawl
        self.redactor, self.has_cookie = secrets.redactor, "cookie" in secrets.headers
        self.has_session = self.has_cookie or "authorization" in secrets.headers
        self.folder, self.site_from = settings.local_root, "flag" if settings.public_origin else "entry URL"
        files = Files(self.folder) if self.folder else None
        self._local: LocalRoot | None = None
        self._catch_all: CatchAll | None = None
        self._server, self._kept = server, JournalTransport(server, journal)
        self._preview = PreviewTransport(self._kept, site_for(secrets.url, settings))
        self.robots = RobotsFiles(
            self._preview.site, settings, self.fetch_now, configuration.gate.fail_on_dead, self._pace
        )

        entry = self._entry = Entry(secrets, settings, self._preview, self.robots, self.fetch_now)
        self.site, self.entry, self.entry_hops = entry.site, entry.url, entry.hops
        self._entry_pages = {
            url + name for url in (entry.url, entry.page, self.site.start) for name in ("", "index.html")
        }
        self.reader = Reader(
            self.site, configuration.policy.selectors(), notes_nofollow=True, notes_sign_out=self.has_session
        )
        self._entry_address = self.site.to_preview(entry.page)
        server.watch(self._entry_address)
        if len(journal):
            self._require_entry_again()
        if files:
            self._use_local_root(LocalRoot(files, entry.local_base, self.site))

    def _require_entry_again(self) -> None:
        """Kept answers must not pass a site that is down now, or whose credentials have expired."""
        response = self._entry_now()
        if response.is_answer or not self._settings.allow_partial:
            self._entry.require_page(self._entry_address, response)
        if self.has_session and is_signed_out(self._entry.response, response, self.reader):
            raise ScanError(_SIGNED_OUT.format(self._entry_address))

    def require_session(self) -> None:
        if self.has_session and is_signed_out(self._entry.response, self._entry_now(), self.reader):
            raise WrongSiteError(_SIGNED_OUT.format(self._entry_address))

    def _entry_now(self) -> Response:
        """Past the journal, and past what was read ahead."""
        return PreviewTransport(self._server, self.site).fetch(Request(self._entry.page, is_html)).result()

    def _use_local_root(self, local: LocalRoot) -> None:
        self._local = local
        robots = self.robots.of(self.site.url)  # it was read before the build's place was known
        self.robots.by_origin[self.site.origin] = robots._replace(
            file=robots.file or local.file_of(robots.url)
        )

    def _pace(self, origin: str, seconds: float) -> None:
        self._server.pace(urls.split_origin(self._preview.site.to_preview(origin + "/"))[0], seconds)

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
            is_like_entry = response.is_success and self._catch_all.gave(self._entry.response)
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
