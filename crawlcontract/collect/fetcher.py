"""Makes a live scan's requests, on an event loop in a thread of their own."""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

from crawlcontract import urls
from crawlcontract.collect.http import Client, Response

Result = TypeVar("Result")


class Fetcher:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.kept: dict[str, Response] = {}  # fetched ahead of the crawl, by the URL that was requested
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def fetch_now(self, target: str, limit: int | None) -> Response:
        """Keeps the response, so that the crawl need not ask again."""
        if target not in self.kept:
            self.kept[target] = self.run(self._request(target, limit)).result()
        return self.kept[target]

    async def fetch(self, target: str) -> Response:
        return self.kept.get(target) or await self._request(target, None)

    async def _request(self, target: str, limit: int | None) -> Response:
        response = await self._client.get(target, limit)
        # A server that insists on its own percent-encoding does not redirect to another URL.
        location = response.location
        if location and "%" in location and urls.resolve(location, target) == target:
            exact = urls.join(location, target)
            if exact != target:
                return await self._client.get(exact, limit)
        # A link may have escaped these, and some servers read them bare as a space or a parameter.
        address, mark, query = target.partition("?")
        escaped = address.replace("+", "%2B").replace(";", "%3B")
        if escaped != address and response.status in (400, 403, 404):
            return await self._client.get(escaped + mark + query, limit)
        return response

    def run(self, work: Coroutine[Any, Any, Result]) -> Future[Result]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def close(self) -> None:
        async def stop() -> None:
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self._client.close()
            await self._loop.shutdown_asyncgens()

        self.run(stop()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
