"""Requests to other sites: only to public addresses, a few at a time, and without any secret."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import takewhile

from crawlcontract import __version__
from crawlcontract.config.settings import CrawlSettings
from crawlcontract.fetch.client import Client, is_transient, proxy_for, retry_after
from crawlcontract.fetch.event_loop import EventLoop
from crawlcontract.fetch.public_addresses import Resolver, is_private_literal, is_public
from crawlcontract.model import hostnames, limits, urls
from crawlcontract.model.exchange import Request, Response, is_html

_AT_ONCE, _AT_ONCE_PER_HOST = 32, 2
_SECONDS_BETWEEN_TRIES = 1
_FAILURES_IF_SILENT, _FAILURES_IF_HEARD = 4, 12  # in a row, before an origin is given up
_BOT_WALL_HEADERS = "cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated"
_DOI_RESOLVERS = "doi.org", "dx.doi.org"  # their redirect proves the DOI, whatever its publisher returns
_AS_A_BROWSER = {
    "accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "accept-language": "en-US,en;q=0.9",
}


@dataclass
class _Origin:
    lookups: dict[int, asyncio.Task[list[str]]] = field(default_factory=dict)  # one for each try
    silences: dict[str | None, int] = field(
        default_factory=dict
    )  # requests in a row that an address left unanswered
    pause_until: float = 0
    failures: int = 0
    was_heard: bool = False

    @property
    def is_given_up(self) -> bool:
        patience = _FAILURES_IF_HEARD if self.was_heard else _FAILURES_IF_SILENT
        has_tried_all = self.was_heard or all(self.silences.values())
        is_failing = self.failures >= patience and has_tried_all
        return is_failing or self.pause_until > time.monotonic() + limits.WAIT_SECONDS

    def note(self, response: Response, address: str | None) -> None:
        self.was_heard = self.was_heard or response.status is not None
        self.failures = self.failures + 1 if may_recover(response) else 0
        self.silences[address] = 0 if response.status else self.silences[address] + 1
        if response.status in (429, 503):
            self.pause_until = max(self.pause_until, time.monotonic() + retry_after(response))


class _Cookies:
    """Those of one chain of redirects. Some sites loop without their own."""

    def __init__(self) -> None:
        self._pairs: dict[tuple[str, str], str] = {}  # by name, and the host or the .domain that gets it

    def header_for(self, url: str) -> dict[str, str]:
        host = urls.hostname(url)
        pairs = [pair for (_, domain), pair in self._pairs.items() if _is_in_domain(host, domain)]
        return {"cookie": "; ".join(pairs)} if pairs else {}

    def take_from(self, response: Response) -> None:
        host = urls.hostname(response.url)
        for header in response.headers:
            if header.name == "set-cookie" and header.value.isascii():
                named = re.search(r";\s*domain\s*=\s*\.?([^;\s]+\.[^;\s]+)", header.value.lower())
                domain = f".{named[1]}" if named and _is_in_domain(host, f".{named[1]}") else host
                self._pairs[header.value.partition("=")[0], domain] = header.value.partition(";")[0]


def _is_in_domain(host: str, domain: str) -> bool:
    return f".{host}".endswith(domain) if domain.startswith(".") else host == domain


class ExternalSites:
    def __init__(
        self,
        settings: CrawlSettings,
        allowed: Sequence[str],
        may_ask: Callable[[str], bool],
        resolver: Resolver,
    ) -> None:
        self._retries, self._allowed = settings.retries, allowed
        self._may_ask, self._resolver = may_ask, resolver
        # Some sites answer 404 to a client that they do not know.
        agent = settings.user_agent or f"Mozilla/5.0 (compatible; crawlcontract/{__version__})"
        self._after_absence = _AS_A_BROWSER | {"user-agent": agent.strip()}
        self._client = Client(settings)
        self._origins: dict[str, _Origin] = defaultdict(_Origin)
        self._free = asyncio.Semaphore(_AT_ONCE)
        self._free_at: dict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(_AT_ONCE_PER_HOST)
        )
        self._loop = EventLoop()
        self.was_connected = False  # to any host at all

    def tries(self, url: str, limit: int = 0) -> Future[list[Response]]:
        """The response at the end of the redirects, for each try. It has that many bytes of an HTML page."""
        return self._loop.run(self._tries(Request(url, is_html, limit, is_body_optional=True)))

    def close(self) -> None:
        self._loop.close(self._client.close())

    async def _tries(self, request: Request) -> list[Response]:
        tries, absences = list[Response](), 0
        while True:
            tries.append(
                last := await self._follow(request, len(tries), self._after_absence if absences else {})
            )
            absences = sum(map(is_absent, tries))
            may_retry = may_recover(last) and len(tries) - absences <= self._retries
            if not (may_retry or (is_absent(last) and absences == 1)):
                return tries
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)

    async def _follow(self, request: Request, attempt: int, headers: dict[str, str]) -> Response:
        url, cookies, hops = request.url, _Cookies(), list[Response]()
        for _ in range(limits.REDIRECT_HOPS):
            response = await self._ask(request._replace(url=url), attempt, headers | cookies.header_for(url))
            cookies.take_from(response)
            if any(map(response.header, _BOT_WALL_HEADERS)):
                response.failure, response.error = "bot_wall", f"returns {response.status} from a bot wall"
            onward = response.location
            if not onward or not urls.is_http(onward) or urls.hostname(url) in _DOI_RESOLVERS:
                return _arrived_by(hops, response)
            if not self._may_ask(onward):
                return Response(onward, failure="excluded", error="is not requested")
            url = onward
            hops.append(response)
        return Response(url, failure="too_many_redirects", error="redirects too many times")

    async def _ask(self, request: Request, attempt: int, headers: dict[str, str]) -> Response:
        url = request.url
        origin, name = urls.split_origin(url)[0], urls.hostname(url)
        state = self._origins[origin]
        refusal = Response(url, failure="private_address", error="is not at a public address")
        if origin not in self._allowed and (is_private_literal(name) or hostnames.is_development(url)):
            return refusal
        if proxy_for(origin):  # it resolves names itself
            return await self._ask_at([None], request, headers)
        if attempt not in state.lookups:
            state.lookups[attempt] = asyncio.create_task(self._resolver.addresses(name))
        try:
            addresses = await state.lookups[attempt]
        except OSError as error:
            return Response(url, failure="network_error", error=f"cannot be resolved: {error.strerror}")
        if not addresses:
            return Response(url, failure="no_such_host", error="is on a host that does not exist")
        if origin not in self._allowed and not all(map(is_public, addresses)):
            return refusal
        return await self._ask_at(addresses, request, headers)

    async def _ask_at(
        self, addresses: Sequence[str | None], request: Request, headers: dict[str, str]
    ) -> Response:
        """Starts with the address that has answered best, and goes on while none can be connected to."""
        url = request.url
        state = self._origins[urls.split_origin(url)[0]]
        state.silences = dict.fromkeys(addresses, 0) | state.silences
        response = Response(url, failure="given_up", error="is on a host that kept failing")
        async with self._free_at[urls.hostname(url)]:
            while not state.is_given_up and (pause := state.pause_until - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            for address in sorted(addresses, key=state.silences.__getitem__):
                if state.is_given_up:
                    break
                async with self._free:
                    response = await self._client.exchange(request, headers, address)
                state.note(response, address)
                if response.status or response.was_connected:
                    self.was_connected = True
                    break
        return response


def _arrived_by(hops: list[Response], end: Response) -> Response:
    """Notes on the last response what the redirects before it did."""
    permanent = list(takewhile(lambda hop: hop.status in (301, 308), hops))
    end.moved_to = permanent[-1].location if permanent else None
    end.location_fragment = next(filter(None, (hop.location_fragment for hop in reversed(hops))), None)
    return end


def is_absent(response: Response) -> bool:
    return response.failure == "no_such_host" or (response.status in (404, 410) and not response.failure)


def may_recover(response: Response) -> bool:
    """Whether a later try may do better."""
    return is_transient(response) or 500 <= (response.status or 0) < 600
