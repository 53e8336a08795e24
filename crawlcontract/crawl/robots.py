"""Each origin's robots.txt, read once, for the agent that is modelled and for this crawler."""

from collections.abc import Callable
from typing import NamedTuple

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.hosts.files import shown
from crawlcontract.model import limits, urls
from crawlcontract.model.errors import InputError, ScanError
from crawlcontract.model.exchange import FileBody, Request, Response, bytes_of
from crawlcontract.model.site import Site
from crawlcontract.read.robots import AgentRules, RobotsTxt

CRAWLER = "crawlcontract"
_REDIRECTS_FOLLOWED = 5


class Robots(NamedTuple):
    url: str
    file: str | None
    parsed: RobotsTxt
    modelled: AgentRules
    crawler: AgentRules
    gap: str | None  # why the file could not be had


class RobotsFiles:
    def __init__(
        self,
        site: Site,
        settings: CrawlSettings,
        fetch: Callable[[Request], Response],
        links_may_fail: bool,
        pace: Callable[[str, float], None] | None = None,
    ) -> None:
        """`pace` takes an origin's Crawl-delay. A directory has none, and no robots.txt binds its scan."""
        self.site, self._settings, self._fetch, self._pace = site, settings, fetch, pace
        self._further_origins_may_fail = settings.allow_partial or links_may_fail
        self.by_origin: dict[str, Robots] = {}

    def of(self, url: str) -> Robots:
        origin = urls.split_origin(url)[0]
        if origin not in self.by_origin:
            may_fail = origin != self.site.origin and self._further_origins_may_fail
            robots = self.by_origin[origin] = _read(origin, self.site, self._settings, self._fetch, may_fail)
            if self._pace and not self._settings.ignore_robots:
                self._pace(origin, _crawl_delay(robots))
        return self.by_origin[origin]

    def denial(self, url: str) -> str | None:
        """Why this crawler may not request a URL: `robots` if the modelled agent may not either."""
        if not self._pace:
            return None
        robots, path = self.of(url), urls.split_origin(url)[1]
        if self._settings.ignore_robots or not robots.crawler.blocking(path):
            return None
        return "robots" if robots.modelled.blocking(path) else "robots_crawler"


def _crawl_delay(robots: Robots) -> float:
    if (delay := robots.crawler.crawl_delay) > limits.WAIT_SECONDS:
        raise ScanError(
            f"robots.txt asks for a Crawl-delay of {delay:g} seconds, and {limits.WAIT_SECONDS} is the "
            "most that is honoured. Pass --ignore-robots if the site is yours."
        )
    return delay


def _read(
    origin: str, site: Site, settings: CrawlSettings, fetch: Callable[[Request], Response], may_fail: bool
) -> Robots:
    url, gap = origin + "/robots.txt", None
    if settings.robots_txt and origin == site.origin:
        response = _from_file(url, settings)
    else:
        response = fetch(Request(url, limit=limits.ROBOTS_BYTES))
        for _ in range(_REDIRECTS_FOLLOWED):
            if response.location and site.serves(response.location):
                response = fetch(Request(response.location, limit=limits.ROBOTS_BYTES))
        if response.location and not site.serves(response.location):
            gap = f"it redirects out of the site, to {response.location}; give its text with --robots-txt"
    if response.failure and response.status is None and may_fail:
        gap = f"it {response.describe()}"  # each link to that origin will fail in its turn
    elif response.failure or (response.status or 0) >= 500:
        way_out = "drop that --allow-host" if origin != site.origin else "give the file with --robots-txt"
        raise ScanError(f"{url} {response.describe()}, so its rules are unknown. Fix that, or {way_out}.")
    is_served = response.is_success and not response.catch_all
    try:
        robots = RobotsTxt(bytes_of(response.body, limits.ROBOTS_BYTES) if is_served else b"")
    except OSError as error:
        raise ScanError(f"Cannot read {response.file}: {error.strerror}.") from None
    file = response.file if is_served else None
    return Robots(url, file, robots, robots.for_agent(settings.agent), robots.for_agent(CRAWLER), gap)


def _from_file(url: str, settings: CrawlSettings) -> Response:
    assert settings.robots_txt is not None
    try:
        body = bytes_of(FileBody(str(settings.robots_txt)), limits.ROBOTS_BYTES)
    except OSError as error:
        raise InputError(f"Cannot read --robots-txt {settings.robots_txt}: {error.strerror}.") from None
    return Response(url, 200, body=body, file=shown(settings.robots_txt.as_posix()))
