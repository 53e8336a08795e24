"""The seam between the crawl and what it reads: a directory and a server answer the same question."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from crawlcontract import urls
from crawlcontract.collect.answer import Answer
from crawlcontract.collect.robots import Robots, read_robots
from crawlcontract.extract.records import Selector
from crawlcontract.redaction import Redactor
from crawlcontract.settings import Settings
from crawlcontract.site import Site

PROBE = "crawlcontract-asks-for-a-page-that-does-not-exist"


class RedirectPattern(NamedTuple):
    prefix: str
    regex: str
    target: str
    status: int | None  # None where the rule cannot be modelled


class Source(ABC):
    mode: str
    site: Site
    site_from: str
    entry: str
    is_remote: bool  # its requests cost a server something, so robots.txt and budgets bind them
    batch_size: int
    batches_ahead: int

    def __init__(self, root: Path | None, settings: Settings, selectors: tuple[Selector, ...]) -> None:
        self.root, self.settings, self.selectors = root, settings, selectors
        self.redact = Redactor()
        self._robots: dict[str, Robots] = {}
        self.gaps: list[tuple[str, str]] = []  # what could not be checked, and why
        self.redirect_patterns: list[RedirectPattern] = []

    @abstractmethod
    def read(self, url: str, limit: int) -> Answer:
        """The answer with its body, which is cut off soon after `limit` bytes."""

    @abstractmethod
    def submit(self, urls: list[str]) -> Callable[[], list[Answer]]:
        """Starts on some URLs. The function that it returns waits for their answers and documents."""

    @abstractmethod
    def probe(self, url: str) -> Answer:
        """Asks for a made-up URL, and from then on marks the answers that are like it."""

    def robots(self, url: str) -> Robots:
        """The robots.txt of a URL's origin."""
        origin = urls.split_origin(url)[0]
        if origin not in self._robots:
            self._robots[origin] = read_robots(origin, self.site, self.settings, self.read)
        return self._robots[origin]

    def all_gaps(self) -> list[tuple[str, str]]:
        robots = (self._robots.get(origin) for origin in (self.site.origin, *self.site.allowed_origins))
        return self.gaps + [(file.url, file.gap) for file in robots if file and file.gap]

    def seeds(self) -> Iterator[str]:
        """URLs that exist whether or not anything names them."""
        return iter(())

    def guesses(self) -> Iterator[list[str]]:
        """Rounds of URLs that may exist. Each round is drawn after the one before has been answered."""
        return iter(())

    def sitemap_files(self) -> list[str]:
        return []
