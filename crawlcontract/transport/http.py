"""The site's own server: requests with their secrets, their retries and their pace."""

import asyncio
import time
from collections import defaultdict
from concurrent.futures import Future

from crawlcontract.config.secrets import Secrets
from crawlcontract.config.settings import CrawlSettings
from crawlcontract.model import limits, urls
from crawlcontract.model.exchange import Request, Response
from crawlcontract.transport.client import Client, retry_after
from crawlcontract.transport.event_loop import EventLoop

_RETRIED_STATUSES = {429, 502, 503, 504}
_RETRIED_FAILURES = {"network_error", "timeout"}
_FIRST_BACKOFF_SECONDS = 0.25


class HttpTransport:
    def __init__(self, secrets: Secrets, settings: CrawlSettings) -> None:
        self._secrets, self._settings = secrets, settings
        self._typed_origin = urls.split_origin(secrets.url)[0]
        self._client = Client(settings)
        self._free = asyncio.Semaphore(settings.concurrency)
        self._next_start: dict[str, float] = defaultdict(float)
        self.crawl_delays: dict[str, float] = {}
        self._loop = EventLoop()

    def fetch(self, request: Request) -> Future[Response]:
        return self._loop.run(self._fetch(request))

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
        origin, path = urls.split_origin(request.url)
        headers = self._secrets.headers if origin == self._typed_origin else {}
        if origin != self._typed_origin:
            request = request._replace(url=origin + self._secrets.redactor.text(path))
        for attempt in range(self._settings.retries + 1):
            async with self._free:
                await self._wait_for_turn(origin)
                response = await self._client.exchange(request, headers)
            if response.failure not in _RETRIED_FAILURES and response.status not in _RETRIED_STATUSES:
                break
            asked = retry_after(response)
            if attempt == self._settings.retries or asked > limits.WAIT_SECONDS:
                break
            if response.status == 429:  # the whole origin is meant
                self._next_start[origin] = max(self._next_start[origin], time.monotonic() + asked)
            await asyncio.sleep(max(asked, min(_FIRST_BACKOFF_SECONDS * 2**attempt, limits.WAIT_SECONDS)))
        if response.status == 429:
            response.failure = "http_status"
            response.error = (
                "still returns 429 (too many requests); see --max-requests-per-second and --retries"
            )
        response.url = origin + path
        return response

    async def _wait_for_turn(self, origin: str) -> None:
        rate = self._settings.max_requests_per_second
        while (wait := max(self._next_start[origin], self._next_start["all"]) - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        self._next_start[origin] = time.monotonic() + self.crawl_delays.get(origin, 0)
        self._next_start["all"] = time.monotonic() + (1 / rate if rate else 0)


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
