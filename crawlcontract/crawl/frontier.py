"""The URLs that are still to be asked for, in an order that does not depend on timing."""

from collections import deque
from typing import NamedTuple

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.model import hostnames, limits
from crawlcontract.model.errors import unverified
from crawlcontract.model.site import EXTERNAL_SCOPES, Site
from crawlcontract.read.sign_out import is_sign_out_url


class Visit(NamedTuple):
    depth: int  # in clicks
    usage: str = "link"
    is_guess: bool = False
    hops: int = 0
    is_nofollow: bool = False

    @property
    def is_asset(self) -> bool:
        return self.usage not in ("link", "frame", "next", "item", "breadcrumb", "llms")


class Frontier:
    def __init__(self, site: Site, recorder: Recorder, settings: CrawlSettings, has_session: bool) -> None:
        self._site, self._ids, self._settings, self._has_session = site, recorder.ids, settings, has_session
        self._record_state = recorder.state
        self.external: dict[str, None] = {}  # the URLs on other sites, in order
        # The URLs that only nofollow links have reached, each with what waits for an ordinary link to it.
        self._waiting_on: dict[int, list[tuple[str, Visit]]] = {}
        self.queue: deque[tuple[int, Visit]] = deque()
        self.settled: set[int | None] = {None}  # needs no further thought
        self._left: set[int] = set()  # unrequested, for a reason that is recorded
        self._sign_outs: set[int] = set()
        # With --max-depth, a level waits for the one before it, so that each URL gets its least depth.
        self.depth = 0
        self._deeper: dict[int, Visit] = {}

    def follow_link(self, source: str, url: str, depth: int, usage: str) -> None:
        """`usage` is `link`, `nofollow` or `sign_out`."""
        number, visit = self._ids.number(url), Visit(depth, is_nofollow=usage == "nofollow")
        waiting = self._waiting_on.get(self._ids.number(source))
        if number in self.settled or self._ids.scopes[number] != "site" or number in self._waiting_on:
            self.want(url, visit)
        elif self._has_session and usage == "sign_out":
            self._leave_sign_out(number)
        elif self._has_session and visit.is_nofollow and "?" in url:
            self._leave_for_now(number, "session")
        elif visit.is_nofollow and waiting is not None:
            waiting.append((url, visit))
            self._leave_for_now(number, "nofollow")
        else:
            self.want(url, visit)

    def follow_redirect(self, source: str, url: str, visit: Visit) -> None:
        waiting = self._waiting_on.get(self._ids.number(source))
        if waiting is not None:
            waiting.append((url, visit._replace(is_nofollow=False)))
        self.want(url, visit._replace(hops=visit.hops + 1, is_nofollow=waiting is not None))

    def leave(self, number: int, reason: str) -> None:
        """Records why a URL is not requested."""
        self._left.add(number)
        self._record_state(number, reason)

    def _leave_for_now(self, number: int, reason: str) -> None:
        """Another reference may yet ask for it. The first such reason stands."""
        if number not in self._left:
            self.leave(number, reason)

    def signs_out(self, url: str) -> bool:
        number = self._ids.get(url)
        return self._has_session and (is_sign_out_url(url) or number in self._sign_outs)

    def _leave_sign_out(self, number: int) -> None:
        if number not in self.settled:
            self.settled.add(number)
            self._sign_outs.add(number)
            self.leave(number, "session")

    def want(self, url: str, visit: Visit) -> None:
        number = self._ids.number(url)
        if number in self.settled:
            return
        scope = self._ids.scopes[number]
        if number in self._waiting_on:
            if not visit.is_nofollow:
                self.settled.add(number)
                for waiting in self._waiting_on.pop(number):
                    self.want(*waiting)
        elif scope != "site":
            is_left_out = visit.is_guess or (visit.is_asset and self._settings.no_assets)
            if scope in EXTERNAL_SCOPES and not is_left_out:
                self.external[url] = None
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
            elif not is_left_out:
                self.settled.add(number)
        elif not visit.is_asset and self.signs_out(url):
            self._leave_sign_out(number)
        elif visit.is_asset and self._settings.no_assets:
            self._leave_for_now(number, "no_assets")
        elif visit.hops > limits.REDIRECT_HOPS:
            self._leave_for_now(number, "max_hops")
        elif self._settings.max_depth is not None and visit.depth > self.depth:
            if number not in self._deeper or self._deeper[number].is_guess:
                self._deeper[number] = visit
        elif len(url) > limits.URL_LENGTH:
            if not self._settings.allow_partial:
                raise unverified(url, f"is longer than {limits.URL_LENGTH:,} characters")
            self.leave(number, "max_length")
        else:
            if visit.is_nofollow:
                self._waiting_on[number] = []
            else:
                self.settled.add(number)
            if number in self._left or visit.is_guess:
                self._left.discard(number)
                self._record_state(number, None, visit.is_guess)
            self._deeper.pop(number, None)
            self.queue.append((number, visit))

    def descend(self) -> bool:
        """Opens the next level, once all before it has been answered. False when nothing is left."""
        waiting, self._deeper = self._deeper, {}
        if self.depth == self._settings.max_depth:
            for number, visit in waiting.items():
                if not visit.is_guess:
                    self.leave(number, "max_depth")
        elif waiting:
            self.depth += 1
            for number, visit in waiting.items():
                self.want(self._ids.urls[number], visit)
        return bool(self.queue)
