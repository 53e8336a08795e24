"""Puts the rendered page in the place of the HTML, in rounds, since it may link to further pages."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, NamedTuple

from crawlcontract.collect.budget import Budget
from crawlcontract.collect.catch_all import CatchAll
from crawlcontract.collect.crawl import Crawl, Progress
from crawlcontract.collect.frontier import Visit
from crawlcontract.collect.reading import Job, Reading, Unreadable
from crawlcontract.collect.robots import denial
from crawlcontract.collect.target import Target
from crawlcontract.model import urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import unverified
from crawlcontract.model.exchange import Header, Request, Response, is_html, media_type
from crawlcontract.snapshot.loader import Loader
from crawlcontract.transport.base import Amended, Pending
from crawlcontract.transport.browser import Browser, Rendered
from crawlcontract.transport.gateway import Gateway

_PAGES_AHEAD = 16
Ask = Callable[[str, dict[str, object]], list[tuple[Any, ...]]]


class _Page(NamedTuple):
    url_ids: list[int]  # the first is rendered for all
    raw_document_id: int | None
    is_route: bool = False  # only the catch-all answers it


class Rendering:
    def __init__(self, target: Target, crawl: Crawl, loader: Loader, ask: Ask, programs: list[str]) -> None:
        """`ask` runs SQL on the facts so far."""
        self._target, self._crawl, self._loader, self._ask = target, crawl, loader, ask
        self._ids, self._reader = crawl.recorder.ids, target.reader
        gateway = Gateway(target.settings, self._fetch_from_site, self._is_allowed)
        self._browser = Browser(programs, target.settings.timeout_seconds, gateway)
        self._routes = Budget(target.settings, is_remote=True)  # an app may have endless ones
        self._raw_probe: int | None = None
        self._made_up: CatchAll | None = None
        self._probe_failure: Response | None = None
        self._urls_noted = self._done = 0

    def run(self, progress: Progress) -> None:
        self._render_probe()
        while wanted := self._wanted():
            for index, (page, rendered) in enumerate(self._in_turn(wanted), 1):
                self._record(page, rendered)
                self._done += 1
                progress(self._done, len(wanted) - index)
            self._query("adopt")
            self._crawl.drain(progress)
        for number, error in self._query("failures"):
            if not self._target.settings.allow_partial:
                raise unverified(self._ids.urls[number], error)
        self._query("finish")

    def close(self) -> None:
        self._browser.close()

    def _fetch_from_site(self, request: Request) -> Pending | None:
        target = self._target
        public = target.site.to_public(request.url)
        if target.site.scope(public) != "site" or self._crawl.frontier.signs_out(public):
            return None
        if target.is_remote and denial(target.robots(public), public, target.settings):
            return None
        return Amended(target.fetch(request._replace(url=public)), self._for_browser)

    def _for_browser(self, response: Response) -> Response:
        preview = urls.split_origin(self._target.site.to_preview(response.url))[0]

        def value_of(header: Header) -> str:
            value = self._target.redactor.text(header.value)  # a script could pass a secret on
            if header.name == "content-security-policy":  # a preview's pages may name it in full
                return value.replace("'self'", f"'self' {preview}")
            return value

        return replace(response, headers=[one._replace(value=value_of(one)) for one in response.headers])

    def _is_allowed(self, url: str) -> bool:
        origin = urls.split_origin(url)[0]
        return origin in self._target.settings.render_origins and not self._target.site.excludes(url)

    def _query(self, name: str, **parameters: object) -> list[tuple[Any, ...]]:
        for number in range(self._urls_noted, len(self._ids.urls)):
            self._loader.add("urls", id=number, url=self._ids.urls[number])
        self._urls_noted = len(self._ids.urls)
        self._loader.flush()
        return self._ask(bundled_query("rendering", name), parameters)

    def _render_probe(self) -> None:
        """Behind a shell that answers every path, the made-up one shows what a missing route looks like."""
        probe = self._crawl.probe
        if not probe or not probe.is_success or not is_html(media_type(probe.content_type)):
            return
        if isinstance(reading := self._reader.read(Job.of(probe)), Unreadable):
            return
        self._crawl.recorder.document("raw probe", probe.url, reading)
        raw = self._crawl.recorder.documents["raw probe"]
        if (raw,) not in self._query("shells"):
            return
        self._raw_probe, rendered = raw, self._browser.render(probe.url).result().response
        if rendered.failure:
            self._probe_failure = rendered
        else:
            self._crawl.probe = replace(rendered, file=probe.file, line=probe.line)
            self._made_up = CatchAll(rendered, self._reader)

    def _wanted(self) -> list[_Page]:
        pages = self._query("wanted", every_page=self._target.settings.render_all)
        routes, self._crawl.catch_all_links = self._crawl.catch_all_links, []
        return [_Page(*row) for row in pages] + [
            _Page([number], self._raw_probe, is_route=True)
            for number in routes
            if self._raw_probe is not None and self._has_room(number)
        ]

    def _has_room(self, number: int) -> bool:
        if self._routes.denial():
            self._crawl.frontier.unrequested[number] = "max_pages"
            return False
        self._routes.pages.append(self._ids.urls[number])
        return True

    def _in_turn(self, wanted: Iterable[_Page]) -> Iterator[tuple[_Page, Rendered]]:
        waiting: deque[tuple[_Page, Future[Rendered]]] = deque()
        for page in wanted:
            waiting.append((page, self._browser.render(self._ids.urls[page.url_ids[0]])))
            if len(waiting) >= _PAGES_AHEAD:
                oldest, future = waiting.popleft()
                yield oldest, future.result()
        yield from ((page, future.result()) for page, future in waiting)

    def _record(self, page: _Page, rendered: Rendered) -> None:
        (response, observed), key = rendered, ("rendered", page.url_ids[0])
        if page.is_route and (probe := self._probe_failure) and not response.failure:
            response.failure = probe.failure
            response.error = f"cannot be told from a missing route, since a made-up URL {probe.error}"
        is_missing = bool(
            page.is_route and self._made_up and not response.failure and self._made_up.gave(response)
        )
        job = Job.of(response)._replace(
            fetched=sorted(filter(self._target.site.serves, observed.fetched.values()))
        )
        reading = None if response.failure or is_missing else self._reader.read(job)
        if isinstance(reading, Unreadable):
            response.failure, response.error = "parsing_error", reading.reason
        if isinstance(reading, Reading):
            self._crawl.follow_document(key, response, reading, Visit(self._crawl.frontier.depth))
        for number in page.url_ids:
            self._loader.add(
                "renderings",
                url_id=number,
                raw_document_id=page.raw_document_id,
                document_id=self._crawl.recorder.documents.get(key),
                failure=response.failure,
                error=response.error,
                refused=", ".join(sorted(observed.refused)) or None,
                script_error=next(iter(observed.script_errors), None),
                logged_error=next(iter(observed.logged_errors), None),
                failed_request=min(observed.failed_requests, default=None),
                **observed.appearance,
            )
