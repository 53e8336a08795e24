"""What is scanned: a site, where its crawl starts, and the transport that answers for it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.crawl.robots import RobotsFiles
from crawlcontract.fetch.base import Pending
from crawlcontract.model import limits, urls
from crawlcontract.model.errors import InputError
from crawlcontract.model.exchange import Request, Response
from crawlcontract.model.redaction import Redactor
from crawlcontract.model.site import Site, as_folder, origin_of
from crawlcontract.read.reader import Reader

MADE_UP_NAME = "crawlcontract-asks-for-a-page-that-does-not-exist"
NOT_FOUND = 404, 410


class Probe(NamedTuple):
    """What a made-up URL returns."""

    response: Response
    landing: Response | None = None  # as in /error?path=/made-up
    is_like_entry: bool = False


class Target(ABC):
    site: Site
    site_from: str
    entry: str
    entry_hops: Sequence[str] = ()  # where it is known to redirect
    folder: Path | None  # the build, if there is one
    robots: RobotsFiles
    reader: Reader
    redactor: Redactor
    has_cookie = has_session = False  # the user's cookie, or any of the user's credentials, is sent
    mode: Literal["directory", "live", "markdown"]

    @property
    def is_remote(self) -> bool:
        """Its requests cost a server something, so a budget binds them."""
        return self.mode == "live"

    @abstractmethod
    def fetch(self, request: Request) -> Pending: ...

    @abstractmethod
    def record(self, recorder: Recorder) -> dict[str, object]:
        """Records what only it knows, once the crawl has ended. Returns its own columns of the scan's row."""

    def fetch_ahead(self, request: Request) -> Response:
        """For what is read outside the crawl's order."""
        return self.fetch(request).result()

    def fetch_now(self, request: Request) -> Response:
        """For what the crawl cannot start without. It gets its last try at once."""
        response = self.fetch_ahead(request)
        return (
            self.fetch_ahead(request._replace(is_last_try=True)) if response.deserves_last_try else response
        )

    def probe(self) -> Probe:
        """A server may first add a slash or a language to the made-up URL."""
        response = self.fetch_now(Request(made_up_url(self.site), error_bodies=NOT_FOUND))
        for _ in range(limits.CRAWLER_HOPS):
            onward = (response.location or "").partition("?")[0]
            if MADE_UP_NAME not in onward or self.site.scope(onward) != "site":
                break
            response = self.fetch_now(Request(onward, error_bodies=NOT_FOUND))
        return Probe(response)

    def require_session(self) -> None:  # noqa: B027
        """Ends a scan whose credentials no longer hold once it is done."""

    def withdraw(self, url: str) -> None:  # noqa: B027
        """Its body cannot be read, so a resumed scan must ask for it again."""

    def seeds(self) -> Iterator[str]:
        """URLs that exist whether or not anything names them."""
        return iter(())

    def late_seeds(self) -> list[str]:
        """URLs that stand for what no other has led to, drawn once those have been answered."""
        return []

    def guesses(self) -> Iterator[list[str]]:
        """Rounds of URLs that may exist. Each round is drawn after the one before has been answered."""
        return iter(())

    def sitemap_files(self) -> list[str]:
        return []


def made_up_url(site: Site) -> str:
    return site.start + MADE_UP_NAME


def site_at(url: str, settings: CrawlSettings, preview: tuple[str, str] | None = None) -> Site:
    """The site that is published at `url`, in the scope that the settings give it."""
    origins = (origin_of(typed, "--allow-host") for typed in settings.allow_host)
    prefix = settings.path_prefix
    if prefix is not None and not prefix.startswith("/"):
        raise InputError(f"--path-prefix must start with a slash, as `/{prefix}` does.")
    prefix = prefix and as_folder(urls.encode_pattern(prefix))
    return Site(
        as_folder(url),
        tuple(sorted(set(origins))),
        prefix,
        preview,
        settings.exclude,
        settings.ignore_param,
        has_repository=bool(settings.markdown),
    )
