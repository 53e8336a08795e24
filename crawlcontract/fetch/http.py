"""The site's own server: requests with their secrets, their retries and their pace."""

import asyncio
import time
from collections import defaultdict
from concurrent.futures import Future

from crawlcontract.config.secrets import Secrets
from crawlcontract.config.settings import CrawlSettings
from crawlcontract.fetch.client import Client, is_transient, retry_after
from crawlcontract.fetch.event_loop import EventLoop
from crawlcontract.fetch.outage import Outage
from crawlcontract.model import limits, urls
from crawlcontract.model.exchange import Request, Response

_FIRST_BACKOFF_SECONDS = 0.25


class HttpTransport:
    def __init__(self, secrets: Secrets, settings: CrawlSettings) -> None:
        self._secrets, self._settings = secrets, settings
        self._typed_origin = urls.split_origin(secrets.url)[0]
        self._client = Client(settings)
        self._free = asyncio.Semaphore(settings.concurrency)
        self._next_start: dict[str, float] = defaultdict(float)
        self._crawl_delays: dict[str, float] = {}
        self._not_before: dict[str, float] = {}  # by URL, for its last try
        self._outages: dict[str, Outage] = {}
        self._loop = EventLoop()

    def fetch(self, request: Request) -> Future[Response]:
        return self._loop.run(self._fetch(request))

    def watch(self, entry: str) -> None:
        outage = Outage(self._settings, lambda: self._exchange(Request(entry, limit=0)))
        self._outages[urls.split_origin(entry)[0]] = outage

    def pace(self, origin: str, seconds: float) -> None:
        self._crawl_delays[origin] = seconds

    def close(self) -> None:
        self._loop.close(self._client.close())

    async def _fetch(self, request: Request) -> Response:
        if request.url == self._secrets.url != self._secrets.url_with_token:
            response = await self._with_retries(request._replace(url=self._secrets.url_with_token))
            # A server may take the token, and redirect to drop it.
            if not _leads_to(response, request.url):
                return response
        response = await self._with_retries(request)
        if (respelled := _respelled(response)) != request.url:
            response = await self._with_retries(request._replace(url=respelled))
        return response

    async def _with_retries(self, request: Request) -> Response:
        url, origin = request.url, urls.split_origin(request.url)[0]
        retries, outage = 0 if request.is_last_try else self._settings.retries, self._outages.get(origin)
        if url in self._not_before:
            await asyncio.sleep(self._not_before.pop(url) - time.monotonic())
        for attempt in range(retries + 1):
            async with self._free:
                if outage and (proof := await outage.proof()):
                    return _given_up(url, proof)
                response = await self._exchange(request)
            if outage:
                outage.note(response)
            asked = retry_after(response) if is_transient(response) else 0
            if not is_transient(response) or asked > limits.WAIT_SECONDS:
                break
            if response.status == 429 and self._settings.retries:  # the whole origin is meant
                self._next_start[origin] = max(self._next_start[origin], time.monotonic() + asked)
            if attempt == retries:
                self._not_before[url] = time.monotonic() + asked
                break
            await asyncio.sleep(max(asked, min(_FIRST_BACKOFF_SECONDS * 2**attempt, limits.WAIT_SECONDS)))
        if request.is_last_try and outage and not response.is_answer:
            outage.suspect()  # or a few pages at the end of a crawl would pass for dead
            if proof := await outage.proof():
                return _given_up(url, proof)
        if response.status == 429:
            response.failure = "http_status"
            response.error = (
                "still returns 429 (too many requests); see --max-requests-per-second and --retries"
            )
        response.deserves_last_try = retries > 0 and not response.is_answer and asked <= limits.WAIT_SECONDS
        response.url = url
        return response

    async def _exchange(self, request: Request) -> Response:
        origin, path = urls.split_origin(request.url)
        await self._wait_for_turn(origin)
        if origin == self._typed_origin:
            return await self._client.exchange(request, self._secrets.headers)
        return await self._client.exchange(
            request._replace(url=origin + self._secrets.redactor.text(path)), {}
        )

    async def _wait_for_turn(self, origin: str) -> None:
        rate = self._settings.max_requests_per_second
        while (wait := max(self._next_start[origin], self._next_start["all"]) - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        self._next_start[origin] = time.monotonic() + self._crawl_delays.get(origin, 0)
        self._next_start["all"] = time.monotonic() + (1 / rate if rate else 0)


def _given_up(url: str, entry: Response) -> Response:
    error = f"was not read, since the server seems to be down or busy: its entry page {entry.describe()}"
    return Response(url, failure="given_up", error=error)


def _leads_to(response: Response, url: str) -> bool:
    return urls.normalize_escapes(response.location or "") == url


def _respelled(response: Response) -> str:
    """The same URL in the percent-encoding that the server seems to insist on."""
    if response.location and _leads_to(response, response.url):
        return response.location
    if response.status in (400, 403, 404):
        # A link may have escaped these, and some servers read them bare as a space or a parameter.
        address, mark, query = response.url.partition("?")
        return address.replace("+", "%2B").replace(";", "%3B") + mark + query
    return response.url
