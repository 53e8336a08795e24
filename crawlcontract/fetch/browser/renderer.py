"""Renders pages. Another transport answers the browser's requests, so a build needs no server."""

import asyncio
from concurrent.futures import Future
from contextlib import suppress
from typing import NamedTuple

from playwright import async_api as playwright

from crawlcontract.fetch.browser.chromium import launch
from crawlcontract.fetch.browser.gateway import Gateway
from crawlcontract.fetch.browser.tab import Observed, Tab
from crawlcontract.fetch.event_loop import EventLoop
from crawlcontract.model.exchange import Response

_TABS = 4


class Rendered(NamedTuple):
    response: Response  # its body is the DOM
    observed: Observed

    @property
    def is_final(self) -> bool:
        """Whether rendering it again is unlikely to give another result."""
        return not self.response.failure and not self.observed.is_in_doubt


class Browser:
    def __init__(self, programs: list[str], timeout: float, gateway: Gateway) -> None:
        self._programs, self._timeout, self._gateway = programs, timeout, gateway
        self._driver: playwright.Playwright | None = None
        self._chromium: playwright.Browser | None = None
        self._starting, self._free = asyncio.Lock(), asyncio.Semaphore(_TABS)
        self._loop = EventLoop()

    def render(self, url: str) -> Future[Rendered]:
        return self._loop.run(self._render(url))

    def close(self) -> None:
        self._loop.close(self._stop())

    async def _render(self, url: str) -> Rendered:
        async with self._free:
            seconds, chromium = self._timeout, await self._running()
            tab = Tab(url, self._gateway, seconds)
            try:
                # A context of its own keeps cookies and storage from passing between pages.
                async with (
                    await chromium.new_context(
                        service_workers="block",
                        accept_downloads=False,
                        viewport={"width": 1280, "height": 4000},
                    ) as context,
                    asyncio.timeout(seconds),
                ):
                    body = await tab.load(context)
                response = Response(url, 200, "text/html; charset=utf-8", body=body, size=len(body))
                if lost := tab.observed.lost_request:
                    response = Response(
                        url, failure="network_error", error=f"was not rendered in full: {lost}"
                    )
            except TimeoutError:
                error = f"did not settle in the browser within {seconds:g}s (see --timeout)"
                response = Response(url, failure="timeout", error=error)
            except playwright.Error as error:
                detail = f"failed in the browser: {error.message.splitlines()[0]}"
                response = Response(url, failure="parsing_error", error=detail)
            return Rendered(response, tab.observed)

    async def _running(self) -> playwright.Browser:
        async with self._starting:
            self._driver = self._driver or await playwright.async_playwright().start()
            if not self._chromium or not self._chromium.is_connected():
                self._chromium = await launch(self._driver, self._programs)
            return self._chromium

    async def _stop(self) -> None:
        await self._gateway.close()
        # The driver takes the browser with it. After Ctrl-C, both may be gone already.
        with suppress(Exception):
            if self._driver:
                await asyncio.wait_for(self._driver.stop(), 10)
