"""The URLs that are still to be asked for, in an order that does not depend on timing."""

from collections import deque
from typing import NamedTuple

from crawlcontract.collect.recorder import Addresses
from crawlcontract.config.settings import CrawlSettings
from crawlcontract.model import hostnames, limits
from crawlcontract.model.errors import unverified
from crawlcontract.model.site import Site


class Visit(NamedTuple):
    depth: int  # in clicks
    usage: str = "link"
    is_guess: bool = False
    hops: int = 0

    @property
    def is_asset(self) -> bool:
        return self.usage not in ("link", "frame", "next", "item", "llms")


class Frontier:
    def __init__(self, site: Site, ids: Addresses, settings: CrawlSettings) -> None:
        self._site, self._ids, self._settings = site, ids, settings
        self.queue: deque[tuple[int, Visit]] = deque()
        self.settled: set[int | None] = {None}  # needs no further thought
        self.unrequested: dict[int, str] = {}
        self.guessed: set[int] = set()
        # With --max-depth, a level waits for the one before it, so that each URL gets its least depth.
        self._depth = 0
        self._deeper: dict[int, Visit] = {}

    def want(self, url: str, visit: Visit) -> None:
        number = self._ids.number(url)
        if number in self.settled:
            return
        scope = self._ids.scopes[number]
        if scope != "site":
            # Only an asset on another host is looked for here. A link's path could be anything, such as
            # /logout.
            if (
                scope == "external_origin"
                and not visit.is_asset
                and hostnames.is_preview_of(url, self._site.url)
            ):
                return
            if counterpart := self._site.counterpart(url, scope):
                self.want(counterpart, visit._replace(is_guess=True))
            else:
                self.settled.add(number)
        elif visit.is_asset and self._settings.no_assets:
            self.unrequested.setdefault(number, "no_assets")
        elif visit.hops > limits.REDIRECT_HOPS:
            self.unrequested.setdefault(number, "max_hops")
        elif self._settings.max_depth is not None and visit.depth > self._depth:
            if number not in self._deeper or self._deeper[number].is_guess:
                self._deeper[number] = visit
        elif len(url) > limits.URL_LENGTH:
            if not self._settings.allow_partial:
                raise unverified(url, f"is longer than {limits.URL_LENGTH:,} characters")
            self.unrequested[number] = "max_length"
        else:
            self.settled.add(number)
            self.unrequested.pop(number, None)
            self._deeper.pop(number, None)
            if visit.is_guess:
                self.guessed.add(number)
            self.queue.append((number, visit))

    def descend(self) -> bool:
        """Opens the next level, once all before it has been answered. False when nothing is left."""
        waiting, self._deeper = self._deeper, {}
        if self._depth == self._settings.max_depth:
            self.unrequested.update({number: "max_depth" for number, v in waiting.items() if not v.is_guess})
        elif waiting:
            self._depth += 1
            for number, visit in waiting.items():
                self.want(self._ids.urls[number], visit)
        return bool(self.queue)
