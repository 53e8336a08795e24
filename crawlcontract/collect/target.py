"""What is scanned: a site, where its crawl starts, and the transport that answers for it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

from crawlcontract.collect.reading import Reader
from crawlcontract.collect.robots import Robots, read_robots
from crawlcontract.config.configuration import Configuration
from crawlcontract.model import limits, urls
from crawlcontract.model.errors import InputError
from crawlcontract.model.exchange import Request, Response
from crawlcontract.model.redaction import Redactor
from crawlcontract.model.site import Site, as_folder, origin_of
from crawlcontract.transport.base import Pending
from crawlcontract.transport.hosts.host import Host

MADE_UP_NAME = "crawlcontract-asks-for-a-page-that-does-not-exist"
_NOT_FOUND = 404, 410


class Target(ABC):
    mode: str
    site: Site
    site_from: str
    entry: str
    has_cookie = has_session = False  # the user's cookie, or any of the user's credentials, is sent
    is_remote: bool  # its requests cost a server something, so robots.txt and budgets bind them
    urls_ahead: int  # how many may be asked for before the first of them is recorded

    def __init__(self, root: Path | None, configuration: Configuration) -> None:
        self.root, self.settings, self.selectors = root, configuration.crawl, configuration.policy.selectors()
        self.links_may_fail = configuration.gate.fail_on_dead  # such a link fails the gate, not the scan
        self.redactor = Redactor()
        self.robots_by_origin: dict[str, Robots] = {}
        self.gaps: list[tuple[str, str]] = []  # what could not be checked, and why
        self.unserved: list[tuple[str, str]] = []  # the URL and the name of each such file of --local-root
        self.host: Host | None = None  # the model that answers for a directory
        self.probe_landing: Response | None = None  # as in /error?path=/made-up
        self.probe_is_like_entry = False

    @abstractmethod
    def fetch(self, request: Request) -> Pending: ...

    def fetch_now(self, request: Request) -> Response:
        """For what is read outside the crawl's order: the entry, robots.txt and sitemaps."""
        return self.fetch(request).result()

    def probe(self, url: str) -> Response:
        """Asks for a made-up URL. A server may first add a slash or a language to it."""
        response = self.fetch_now(Request(url, error_bodies=_NOT_FOUND))
        for _ in range(limits.CRAWLER_HOPS):
            onward = (response.location or "").partition("?")[0]
            if MADE_UP_NAME not in onward or self.site.scope(onward) != "site":
                break
            response = self.fetch_now(Request(onward, error_bodies=_NOT_FOUND))
        return response

    @property
    def made_up_url(self) -> str:
        return self.site.start + MADE_UP_NAME

    @property
    def reader(self) -> Reader:
        return Reader(
            self.site, self.selectors, notes_nofollow=self.is_remote, notes_sign_out=self.has_session
        )

    def robots(self, url: str) -> Robots:
        """The robots.txt of a URL's origin."""
        origin = urls.split_origin(url)[0]
        if origin not in self.robots_by_origin:
            self.robots_by_origin[origin] = read_robots(
                origin, self.site, self.settings, self.fetch_now, self.links_may_fail
            )
        return self.robots_by_origin[origin]

    def site_at(self, url: str, preview: tuple[str, str] | None = None) -> Site:
        """The site that is published at `url`, in the scope that the settings give it."""
        origins = (origin_of(typed, "--allow-host") for typed in self.settings.allow_host)
        prefix = self.settings.path_prefix
        if prefix is not None and not prefix.startswith("/"):
            raise InputError(f"--path-prefix must start with a slash, as `/{prefix}` does.")
        prefix = prefix and as_folder(urls.encode_pattern(prefix))
        allowed = tuple(sorted(set(origins)))
        return Site(
            as_folder(url), allowed, prefix, preview, self.settings.exclude, self.settings.ignore_param
        )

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
