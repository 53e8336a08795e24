"""Each origin's robots.txt, read once, for the agent that is modelled and for this crawler."""

from collections.abc import Callable
from typing import NamedTuple

from crawlcontract import limits, urls
from crawlcontract.collect.answer import Answer
from crawlcontract.collect.parser import read_file
from crawlcontract.errors import InputError, ScanError
from crawlcontract.extract.robots import AgentRules, RobotsTxt
from crawlcontract.settings import Settings
from crawlcontract.site import Site

CRAWLER = "crawlcontract"
_REDIRECTS_FOLLOWED = 5


class Robots(NamedTuple):
    url: str
    file: str | None
    sitemaps: list[tuple[str, int]]
    modelled: AgentRules
    crawler: AgentRules
    gap: str | None  # why the file could not be had


def read_robots(origin: str, site: Site, settings: Settings, read: Callable[[str, int], Answer]) -> Robots:
    url, gap = origin + "/robots.txt", None
    if settings.robots_txt and origin == site.origin:
        answer = _from_file(url, settings)
    else:
        answer = read(url, limits.ROBOTS_BYTES)
        for _ in range(_REDIRECTS_FOLLOWED):
            if answer.location and site.serves(answer.location):
                answer = read(answer.location, limits.ROBOTS_BYTES)
        if answer.location and not site.serves(answer.location):
            gap = f"it redirects out of the site, to {answer.location}; give its text with --robots-txt"
    is_further_origin = origin != site.origin
    may_fail = is_further_origin and (settings.allow_partial or settings.fail_on_dead)
    if answer.failure and answer.status is None and may_fail:
        gap = f"it {answer.describe()}"  # each link to that origin will fail in its turn
    elif answer.failure or (answer.status or 0) >= 500:
        way_out = "drop that --allow-host" if is_further_origin else "give the file with --robots-txt"
        raise ScanError(f"{url} {answer.describe()}, so its rules are unknown. Mend that, or {way_out}.")
    is_served = (answer.status or 0) // 100 == 2 and not answer.catch_all
    robots = RobotsTxt(answer.body if is_served else b"")
    file = answer.file if is_served else None
    return Robots(
        url, file, robots.sitemaps, robots.for_agent(settings.agent), robots.for_agent(CRAWLER), gap
    )


def _from_file(url: str, settings: Settings) -> Answer:
    assert settings.robots_txt is not None
    try:
        body = read_file(settings.robots_txt, limits.ROBOTS_BYTES)
    except OSError as error:
        raise InputError(f"Cannot read --robots-txt {settings.robots_txt}: {error.strerror}.") from None
    return Answer(url, 200, body=body, file=settings.robots_txt.name)


def denial(robots: Robots, url: str, settings: Settings) -> str | None:
    """Why this crawler may not request a URL: `robots` if the modelled agent may not either."""
    path = urls.split_origin(url)[1]
    if settings.ignore_robots or not robots.crawler.blocking(path):
        return None
    return "robots" if robots.modelled.blocking(path) else "robots_crawler"
