"""Each origin's robots.txt, read once, for the agent that is modelled and for this crawler."""

from collections.abc import Callable
from typing import NamedTuple

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.extract.robots import AgentRules, RobotsTxt
from crawlcontract.model import limits, urls
from crawlcontract.model.errors import InputError, ScanError
from crawlcontract.model.exchange import FileBody, Request, Response, bytes_of
from crawlcontract.model.site import Site
from crawlcontract.transport.files import shown

CRAWLER = "crawlcontract"
_REDIRECTS_FOLLOWED = 5


class Robots(NamedTuple):
    url: str
    file: str | None
    parsed: RobotsTxt
    modelled: AgentRules
    crawler: AgentRules
    gap: str | None  # why the file could not be had


def read_robots(
    origin: str,
    site: Site,
    settings: CrawlSettings,
    fetch: Callable[[Request], Response],
    links_may_fail: bool,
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
    is_further_origin = origin != site.origin
    may_fail = is_further_origin and (settings.allow_partial or links_may_fail)
    if response.failure and response.status is None and may_fail:
        gap = f"it {response.describe()}"  # each link to that origin will fail in its turn
    elif response.failure or (response.status or 0) >= 500:
        way_out = "drop that --allow-host" if is_further_origin else "give the file with --robots-txt"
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


def denial(robots: Robots, url: str, settings: CrawlSettings) -> str | None:
    """Why this crawler may not request a URL: `robots` if the modelled agent may not either."""
    path = urls.split_origin(url)[1]
    if settings.ignore_robots or not robots.crawler.blocking(path):
        return None
    return "robots" if robots.modelled.blocking(path) else "robots_crawler"
