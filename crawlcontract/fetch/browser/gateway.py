"""Answers the browser's requests: from the site's own transport, or from an origin of --render-allow."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.fetch.base import Pending
from crawlcontract.fetch.client import Client
from crawlcontract.model.exchange import Request, Response

_RESPONSES_KEPT = 64  # each page asks for the same scripts
_ERRORS = range(400, 600)
_LEFT_TO_THE_CLIENT = {"host", "accept-encoding", "content-length", "connection", "cookie"}


class Gateway:
    def __init__(
        self,
        settings: CrawlSettings,
        fetch_from_site: Callable[[Request], Pending | None],
        is_allowed: Callable[[str], bool],
    ) -> None:
        """`fetch_from_site` returns None for a URL that it refuses."""
        self._fetch_from_site, self._is_allowed = fetch_from_site, is_allowed
        self._client = Client(settings)
        self._kept: OrderedDict[str, Response] = OrderedDict()

    async def answer(
        self, url: str, method: str, headers: dict[str, str], content: bytes | None
    ) -> Response | None:
        """None for a request that is refused."""
        request = Request(
            url,
            lambda media_type: media_type != "text/event-stream",
            error_bodies=_ERRORS,
            is_for_browser=True,
        )
        if self._is_allowed(url):
            passed_on = {name: value for name, value in headers.items() if name not in _LEFT_TO_THE_CLIENT}
            return await self._client.exchange(request._replace(method=method, content=content), passed_on)
        return await self._from_site(request) if method == "GET" else None

    async def close(self) -> None:
        await self._client.close()

    async def _from_site(self, request: Request) -> Response | None:
        if response := self._kept.get(request.url):
            self._kept.move_to_end(request.url)
            return response
        pending = await asyncio.to_thread(self._fetch_from_site, request)
        if pending is None:
            return None
        try:
            while not pending.done():  # a thread that waited for a stream would never be free again
                await asyncio.sleep(0.005)
        finally:
            pending.cancel()
        response = await asyncio.to_thread(pending.result)
        if response.is_answer:
            self._kept[request.url] = response
        if len(self._kept) > _RESPONSES_KEPT:
            self._kept.popitem(last=False)
        return response
