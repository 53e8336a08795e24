"""Renders pages. Another transport answers the browser's requests, so a build needs no server."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import NamedTuple

from playwright import async_api as playwright

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.model.exchange import Response
from crawlcontract.transport.chromium import launch
from crawlcontract.transport.event_loop import EventLoop
from crawlcontract.transport.tab import Tab

_TABS = 4


class Rendered(NamedTuple):
    response: Response  # its body is the DOM
    refused: list[str]  # the origins that the page wanted, and did not get
    script_error: str | None  # the first one that nothing caught
    has_controls: bool


class Browser:
    def __init__(
        self,
        program: str,
        settings: CrawlSettings,
        answer: Callable[[str], Response | None],
        is_allowed: Callable[[str], bool],
    ) -> None:
        """`answer` gets a URL of the site, or returns None to refuse it.

        What `is_allowed` is asked directly.
        """
        self._is_allowed = is_allowed
        self._program, self._settings, self._answer = program, settings, answer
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
            tab = Tab(url, self._answer, self._is_allowed)
            seconds, chromium = self._settings.timeout_seconds, await self._running()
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
            except TimeoutError:
                error = f"did not settle in the browser within {seconds:g}s (see --timeout)"
                response = Response(url, failure="timeout", error=error)
            except playwright.Error as error:
                detail = f"failed in the browser: {error.message.splitlines()[0]}"
                response = Response(url, failure="parsing_error", error=detail)
            return Rendered(
                response, sorted(tab.refused), next(iter(tab.script_errors), None), tab.has_controls
            )

    async def _running(self) -> playwright.Browser:
        async with self._starting:
            self._driver = self._driver or await playwright.async_playwright().start()
            if not self._chromium or not self._chromium.is_connected():
                self._chromium = await launch(self._driver, self._program)
            return self._chromium

    async def _stop(self) -> None:
        # The driver takes the browser with it. After Ctrl-C, both may be gone already.
        with suppress(Exception):
            if self._driver:
                await asyncio.wait_for(self._driver.stop(), 10)
