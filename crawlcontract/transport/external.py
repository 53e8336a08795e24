"""Requests to other sites: only to public addresses, a few at a time, and without any secret."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Callable, Collection
from concurrent.futures import Future
from dataclasses import dataclass, field

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.model import hostnames, limits, urls
from crawlcontract.model.exchange import Request, Response
from crawlcontract.transport.client import Client, proxy_for, retry_after
from crawlcontract.transport.event_loop import EventLoop
from crawlcontract.transport.public_addresses import addresses_of, is_private_literal, is_public

_AT_ONCE, _AT_ONCE_PER_HOST = 32, 2
_SECONDS_BETWEEN_TRIES = 1
_FAILURES_IF_SILENT, _FAILURES_IF_HEARD = 4, 12  # in a row, before a host is given up
_BOT_WALL_HEADERS = "cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated"
_DOI_RESOLVERS = "doi.org", "dx.doi.org"  # their redirect proves the DOI, whatever its publisher returns


@dataclass
class _Host:
    free: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_AT_ONCE_PER_HOST))
    lookups: dict[int, asyncio.Task[list[str]]] = field(default_factory=dict)  # one for each try
    pause_until: float = 0
    failures: int = 0
    was_heard: bool = False

    @property
    def is_given_up(self) -> bool:
        patience = _FAILURES_IF_HEARD if self.was_heard else _FAILURES_IF_SILENT
        return self.failures >= patience or self.pause_until > time.monotonic() + limits.WAIT_SECONDS

    def note(self, response: Response) -> None:
        self.was_heard = self.was_heard or response.status is not None
        self.failures = self.failures + 1 if _is_transient(response) else 0
        if response.status in (429, 503):
            self.pause_until = max(self.pause_until, time.monotonic() + retry_after(response))


class ExternalSites:
    def __init__(
        self, settings: CrawlSettings, allowed: Collection[str], may_ask: Callable[[str], bool]
    ) -> None:
        self._retries, self._allowed, self._may_ask = settings.retries, allowed, may_ask
        self._client = Client(settings)
        self._hosts: dict[str, _Host] = defaultdict(_Host)
        self._free = asyncio.Semaphore(_AT_ONCE)
        self._loop = EventLoop()

    def tries(self, url: str) -> Future[list[Response]]:
        """The response at the end of the redirects, for each try."""
        return self._loop.run(self._tries(url))

    @property
    def was_heard(self) -> bool:
        return any(host.was_heard for host in self._hosts.values())

    def close(self) -> None:
        self._loop.close(self._client.close())

    async def _tries(self, url: str) -> list[Response]:
        tries: list[Response] = []
        while True:
            tries.append(last := await self._follow(url, len(tries)))
            absences = sum(map(is_absent, tries))
            may_retry = _is_transient(last) and len(tries) - absences <= self._retries
            if not (may_retry or (is_absent(last) and absences == 1)):
                return tries
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)

    async def _follow(self, url: str, attempt: int) -> Response:
        cookies: dict[str, dict[str, str]] = defaultdict(dict)  # some sites loop without their own
        for _ in range(limits.REDIRECT_HOPS):
            jar = cookies[urls.hostname(url)]
            response = await self._ask(url, attempt, {"cookie": "; ".join(jar.values())} if jar else {})
            for header in response.headers:
                if header.name == "set-cookie" and header.value.isascii():
                    jar[header.value.partition("=")[0]] = header.value.partition(";")[0]
            if any(map(response.header, _BOT_WALL_HEADERS)):
                response.failure, response.error = "bot_wall", f"returns {response.status} from a bot wall"
            onward = response.location
            if not onward or not urls.is_http(onward) or urls.hostname(url) in _DOI_RESOLVERS:
                return response
            if not self._may_ask(onward):
                return Response(onward, failure="excluded", error="is not requested")
            url = onward
        return Response(url, failure="too_many_redirects", error="redirects too many times")

    async def _ask(self, url: str, attempt: int, headers: dict[str, str]) -> Response:
        origin, name = urls.split_origin(url)[0], urls.hostname(url)
        host = self._hosts[name]
        refusal = Response(url, failure="private_address", error="is not at a public address")
        if origin not in self._allowed and (
            is_private_literal(name) or re.fullmatch(hostnames.DEVELOPMENT_HOST, name)
        ):
            return refusal
        address = None
        if not proxy_for(origin):  # a proxy resolves names itself
            if attempt not in host.lookups:
                host.lookups[attempt] = asyncio.create_task(addresses_of(name))
            try:
                addresses = await host.lookups[attempt]
            except OSError as error:
                return Response(url, failure="network_error", error=f"cannot be resolved: {error.strerror}")
            if not addresses:
                return Response(url, failure="no_such_host", error="is on a host that does not exist")
            if origin not in self._allowed and not all(map(is_public, addresses)):
                return refusal
            address = addresses[0 if host.was_heard else attempt % len(addresses)]
        async with host.free:
            while not host.is_given_up and (pause := host.pause_until - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            if host.is_given_up:
                return Response(url, failure="given_up", error="is on a host that kept failing")
            async with self._free:
                response = await self._client.exchange(Request(url, limit=0), headers, address)
            host.note(response)
        return response


def is_absent(response: Response) -> bool:
    return response.failure == "no_such_host" or (response.status in (404, 410) and not response.failure)


def _is_transient(response: Response) -> bool:
    """Whether a later try may do better."""
    return (
        response.failure in ("network_error", "timeout")
        or response.status == 429
        or 500 <= (response.status or 0) < 600
    )
