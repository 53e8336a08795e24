"""Tells a server that is down from one that fails for some of its URLs."""

import asyncio
from collections.abc import Awaitable, Callable

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.fetch.client import retry_after
from crawlcontract.model import limits
from crawlcontract.model.exchange import Response

_PAUSES = (1, 2, 4)  # in seconds, between the checks. A restart takes about as long as all of them


class Outage:
    """After a run of failures all requests wait, while the entry is asked for again."""

    def __init__(self, settings: CrawlSettings, ask_for_entry: Callable[[], Awaitable[Response]]) -> None:
        self._ask_for_entry = ask_for_entry
        self._pauses = _PAUSES if settings.retries else ()
        self._patience = 2 * settings.concurrency + 4
        self._failures = 0  # in a row
        self._checking = asyncio.Lock()
        self._proof: Response | None = None

    def note(self, response: Response) -> None:
        self._failures = self._failures + 1 if _is_failing(response) else 0

    def suspect(self) -> None:
        self._failures = self._patience

    async def proof(self) -> Response | None:
        """If the server is down, what the entry returned."""
        if self._failures >= self._patience or self._checking.locked():
            async with self._checking:
                if self._failures >= self._patience and not self._proof:
                    self._proof, self._failures = await self._check(), 0
        return self._proof

    async def _check(self) -> Response | None:
        response = await self._ask_for_entry()
        for pause in self._pauses:
            if _is_failing(response) and retry_after(response) <= limits.WAIT_SECONDS:
                await asyncio.sleep(max(pause, retry_after(response)))
                response = await self._ask_for_entry()
        return response if _is_failing(response) else None


def _is_failing(response: Response) -> bool:
    return not response.is_answer or response.status == 429
