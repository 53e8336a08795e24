"""One page in the browser: what it requests, what goes wrong, and what it holds once it has settled."""

import asyncio
import html
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playwright.async_api import BrowserContext, ConsoleMessage, Error, Page, Request, Route

from crawlcontract.fetch.browser.gateway import Gateway
from crawlcontract.fetch.browser.settling import Activity, Settling
from crawlcontract.model import limits, urls
from crawlcontract.model.exchange import Response, bytes_of

_NEEDED = {"script", "fetch", "xhr"}  # a page may stay empty without these
# The body is handed over whole and decoded, and a page is to be shown, not saved.
_WITHHELD_HEADERS = {
    "content-encoding",
    "content-length",
    "transfer-encoding",
    "connection",
    "content-disposition",
}


@dataclass
class Observed:
    """What a page did, besides what its DOM shows."""

    refused: set[str] = field(default_factory=set)  # the origins that it needed, and did not get
    fetched: dict[str, str] = field(
        default_factory=dict
    )  # the first URL of each address that it asked for data
    failed_requests: set[str] = field(default_factory=set)
    script_errors: list[str] = field(default_factory=list)  # that nothing caught
    logged_errors: list[str] = field(default_factory=list)
    is_in_doubt: bool = False  # the site failed a request that may succeed another time
    lost_request: str | None = None  # one that it needed, and for which the connection failed
    appearance: dict[str, Any] = field(default_factory=dict)  # as tab.js reports it


class Tab:
    def __init__(self, url: str, gateway: Gateway, timeout: float) -> None:
        self._url, self._gateway, self._timeout = url, gateway, timeout
        self._settling = Settling(timeout)
        self.observed = Observed()
        self._scripts: set[str] = set()  # that were answered
        self._answering: set[asyncio.Task[None]] = set()
        self._has_loaded = False
        self._left_for: str | None = None

    async def load(self, context: BrowserContext) -> bytes:
        """The settled DOM. For a page that a script leaves, a redirect page."""
        await context.add_init_script(path=Path(__file__).with_suffix(".js"))
        await context.route("**/*", self._route)
        page = self._page = await context.new_page()
        page.on(
            "pageerror", lambda error: self.observed.script_errors.append(error.message.partition("\n")[0])
        )
        page.on("console", self._note_logged)
        page.on("requestfailed", self._note_forbidden)
        page.on("websocket", lambda _: self.observed.refused.add("a WebSocket"))
        try:
            await page.goto(self._url, wait_until="commit")
            while not self._left_for and not await self._is_settled():
                await asyncio.sleep(0.05)
            return await self._settled_html(page)
        finally:
            for task in self._answering:
                task.cancel()

    async def _is_settled(self) -> bool:
        if self._settling.is_loading:
            return False
        activity = await self._page.evaluate(f"crawlcontract.activity({self._timeout / 3})")
        return self._settling.is_over(Activity(**activity))

    async def _settled_html(self, page: Page) -> bytes:
        # A router redirects by rewriting the address. Many only tidy its query or its slash.
        now, before = (
            url.partition("#")[0].partition("?")[0].removesuffix("index.html").rstrip("/")
            for url in (page.url, self._url)
        )
        if target := self._left_for or (now != before and page.url):
            return (
                f'<!doctype html><meta http-equiv="refresh" content="0;url={html.escape(target)}">'.encode()
            )
        self.observed.appearance = await page.evaluate("crawlcontract.appearance()")
        # A script that another imports, or that a loader removes again, has no tag. It is given one.
        untagged = sorted(self._scripts.difference(await page.evaluate("crawlcontract.namedScripts()")))
        tags = "".join(f'<script src="{html.escape(url)}"></script>' for url in untagged)
        return f"{await page.evaluate('crawlcontract.html()')}{tags}".encode(errors="replace")

    def _note_logged(self, message: ConsoleMessage) -> None:
        """The browser's own line about a failed request is left out, since the scan may have refused it."""
        if message.type == "error" and not message.text.startswith(
            ("Failed to load resource", "[Report Only]")
        ):
            self.observed.logged_errors.append(message.text.partition("\n")[0])

    def _note_forbidden(self, request: Request) -> None:
        """A site may well forbid another's script, such as a tracker. Its own is a failure."""
        is_own = urls.split_origin(request.url)[0] == urls.split_origin(self._url)[0]
        if request.failure == "csp" and request.resource_type in _NEEDED and is_own:
            self.observed.failed_requests.add(
                f"{request.url.partition('?')[0]} is forbidden by the page's Content Security Policy"
            )

    def _note_unanswered(self, response: Response, kind: str) -> None:
        if kind in (*_NEEDED, "document"):
            self.observed.is_in_doubt = True
        if kind in _NEEDED and response.failure in ("network_error", "given_up"):
            self.observed.lost_request = f"{response.url.partition('?')[0]} {response.describe()}"

    async def _route(self, route: Route) -> None:
        request = route.request
        with self._settling.request(request.url, is_script=request.resource_type in ("script", "document")):
            task = asyncio.create_task(self._serve(route))
            self._answering.add(task)
            await asyncio.wait([task])
        self._answering.remove(task)
        with suppress(Error, asyncio.CancelledError):  # the tab was closed meanwhile
            task.result()

    async def _serve(self, route: Route) -> None:
        request = route.request
        if request.is_navigation_request():
            if request.frame == self._page.main_frame and not self._has_loaded:
                self._has_loaded = True
            else:  # a frame or a popup is a page of its own, and so is where a script leaves for
                if (
                    request.frame == self._page.main_frame
                    and urls.split_fragment(request.url)[0] != self._url
                ):
                    self._left_for = self._left_for or request.url
                return await route.fulfill(status=204)
        response = None if request.resource_type in ("media", "eventsource") else await self._follow(request)
        if response is None:
            return await route.abort()
        return await route.fulfill(
            status=response.status, headers=_headers(response), body=bytes_of(response.body)
        )

    async def _follow(self, request: Request) -> Response | None:
        """The browser would follow a redirect unseen, so each hop is taken here."""
        url, kind = urls.absolute(request.url), request.resource_type
        for _ in range(limits.REDIRECT_HOPS):
            if not url or not urls.is_http(url):
                break
            if kind in ("fetch", "xhr") and request.method == "GET":
                self.observed.fetched.setdefault(url.partition("?")[0], url)
            response = await self._gateway.answer(
                url, request.method, request.headers, request.post_data_buffer
            )
            if (
                response
                and not response.is_answer
                and urls.split_origin(url)[0] == urls.split_origin(self._url)[0]
            ):
                self._note_unanswered(response, kind)
            if response is None or response.status is None:
                if kind in _NEEDED:
                    self.observed.refused.add(urls.split_origin(url)[0])
                break
            if kind == "script":
                self._scripts.add(request.url)
            if not response.location:
                is_missing = response.status in (404, 410) or response.status >= 500 or response.catch_all
                if kind in _NEEDED and is_missing:
                    self.observed.failed_requests.add(
                        f"{request.url.partition('?')[0]} {response.describe()}"
                    )
                return response
            url = response.location
        return None


def _headers(response: Response) -> dict[str, str]:
    headers: dict[str, str] = {}
    for name, value, *_ in response.headers:
        if name not in _WITHHELD_HEADERS:
            separator = "\n" if name == "set-cookie" else ", "
            headers[name] = headers[name] + separator + value if name in headers else value
    return ({"content-type": response.content_type} if response.content_type else {}) | headers
