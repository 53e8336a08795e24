"""One page in the browser: what it may request, when it has settled, and what it then holds."""

import asyncio
import html
import time
from collections.abc import Callable
from contextlib import suppress

from playwright.async_api import BrowserContext, Error, Page, Route

from crawlcontract.model import limits, urls
from crawlcontract.model.exchange import Response, bytes_of

_STILL_SECONDS = 0.25
_STILL_SECONDS_IF_UNREADY = 2  # an app may wait for a timer before it shows anything
_TIMER_SECONDS = 1.5  # after the last response. Some pages always have a timer running
_NEEDED = {"script", "fetch", "xhr"}  # a page may stay empty without these
_BEFORE_SCRIPTS = """(() => {
    for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport", "SharedWorker"]) {
        delete window[name];
    }
    window.open = () => null;
    let changed = performance.now();
    new MutationObserver(() => changed = performance.now()).observe(document, {
        subtree: true, childList: true, attributeFilter: ["href", "src", "id", "rel", "content"],
    });
    // React shows a lazy component only 300 or 500 ms after its placeholder.
    let timerDue = 0;
    window.setTimeout = new Proxy(setTimeout, {apply(start, self, values) {
        if (values[1] <= 500) timerDue = Math.max(timerDue, performance.now() + Number(values[1]));
        return start.apply(window, values);
    }});
    const whenIdle = requestIdleCallback.bind(window);
    window.crawlcontractStillness = async () => {
        // Scripts may work for seconds and change nothing, as in hydration. Some are never idle.
        await new Promise(resolve => whenIdle(resolve, {timeout: 5000}));
        const isUnready = document.readyState != "complete" || !document.querySelector("a[href], h1, h2, h3");
        return [(performance.now() - changed) / 1000, isUnready, performance.now() < timerDue + 50];
    };
})()"""
_HAS_CONTROLS = '!!document.querySelector("canvas, video, audio, input, textarea, select, button")'
_NAMED_SCRIPTS = """[...document.querySelectorAll(
    "script[src], link[rel~=modulepreload], link[rel~=preload][as=script]"
)].map(one => one.src || one.href)"""
_DOM = """() => {
    const roots = node => [...node.querySelectorAll("*")]
        .flatMap(one => one.shadowRoot ? [one.shadowRoot, ...roots(one.shadowRoot)] : []);
    const root = document.documentElement;
    const tag = root.cloneNode().outerHTML.slice(0, -"</html>".length);
    return "<!doctype html>" + tag + root.getHTML({shadowRoots: roots(document)});
}"""


class Tab:
    def __init__(
        self, url: str, answer: Callable[[str], Response | None], is_allowed: Callable[[str], bool]
    ) -> None:
        self._url, self._answer, self._is_allowed = url, answer, is_allowed
        self.refused: set[str] = set()
        self.script_errors: list[str] = []
        self.has_controls = False
        self._scripts: set[str] = set()  # those of the site that it asked for
        self._open, self._last_answer = 0, time.monotonic()
        self._has_loaded = False
        self._left_for: str | None = None

    async def load(self, context: BrowserContext) -> bytes:
        """The settled DOM. For a page that a script leaves, a redirect page."""
        await context.add_init_script(_BEFORE_SCRIPTS)
        await context.route("**/*", self._route)
        self._page: Page = await context.new_page()
        self._page.on("pageerror", lambda error: self.script_errors.append(error.message.partition("\n")[0]))
        await self._page.goto(self._url, wait_until="commit")
        while not self._left_for and not await self._is_settled():
            await asyncio.sleep(0.05)
        # A router redirects by rewriting the address. Many only tidy its query or its slash.
        now, before = (
            url.partition("#")[0].partition("?")[0].removesuffix("index.html").rstrip("/")
            for url in (self._page.url, self._url)
        )
        if target := self._left_for or (now != before and self._page.url):
            return (
                f'<!doctype html><meta http-equiv="refresh" content="0;url={html.escape(target)}">'.encode()
            )
        self.has_controls = await self._page.evaluate(_HAS_CONTROLS)
        # A script that another imports, or that a loader removes again, has no tag. It is given one.
        named = await self._page.evaluate(_NAMED_SCRIPTS)
        untagged = sorted(self._scripts.difference(named))
        tags = "".join(f'<script src="{html.escape(url)}"></script>' for url in untagged)
        return f"{await self._page.evaluate(_DOM)}{tags}".encode(errors="replace")

    async def _is_settled(self) -> bool:
        if self._open or time.monotonic() - self._last_answer < _STILL_SECONDS:
            return False
        still, is_unready, has_timer = await self._page.evaluate("crawlcontractStillness()")
        since_answer = time.monotonic() - self._last_answer
        if self._open or (has_timer and since_answer < _TIMER_SECONDS):
            return False
        return bool(min(still, since_answer) >= (_STILL_SECONDS_IF_UNREADY if is_unready else _STILL_SECONDS))

    async def _route(self, route: Route) -> None:
        self._open += 1
        try:
            with suppress(Error):  # the tab was closed meanwhile
                await self._serve(route)
        finally:
            self._open -= 1
            self._last_answer = time.monotonic()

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
        url: str | None = urls.resolve(request.url)
        # The browser would follow a redirect unseen, so each hop is taken here.
        for _ in range(limits.REDIRECT_HOPS):
            if not url or request.resource_type in ("media", "eventsource"):
                break
            if self._is_allowed(url):
                if not (url := await self._fetch_allowed(route, url)):
                    return None
                continue
            response = await asyncio.to_thread(self._answer, url) if request.method == "GET" else None
            if response is None or response.status is None:
                if request.resource_type in _NEEDED:
                    self.refused.add(urls.split_origin(url)[0])
                break
            if request.resource_type == "script":
                self._scripts.add(request.url)
            if not (url := response.location):
                body = bytes_of(response.body)
                return await route.fulfill(
                    status=response.status, content_type=response.content_type, body=body
                )
        return await route.abort()

    async def _fetch_allowed(self, route: Route, url: str) -> str | None:
        """Returns where it redirects, or None once the request is answered."""
        try:
            response = await route.fetch(url=url, max_redirects=0)
        except Error:
            await route.abort()
            return None
        if 300 <= response.status < 400 and (
            onward := urls.resolve(response.headers.get("location", ""), url)
        ):
            return onward
        await route.fulfill(response=response)
        return None
