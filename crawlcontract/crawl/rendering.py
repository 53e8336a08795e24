"""Records the rendered page beside its HTML, in rounds, since it may link to further pages."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.crawl.budget import Budget
from crawlcontract.crawl.catch_all import CatchAll
from crawlcontract.crawl.crawl import Crawl, Progress
from crawlcontract.crawl.frontier import Visit
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.crawl.scan_facts import record_probe
from crawlcontract.crawl.site_gateway import site_gateway
from crawlcontract.crawl.target import Target
from crawlcontract.fetch.browser.renderer import Browser, Rendered
from crawlcontract.fetch.journal.browser import render_once
from crawlcontract.fetch.journal.journal import Journal
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.exchange import Response, is_html, media_type
from crawlcontract.read.reader import Job, Reading, Unreadable

_PAGES_AHEAD = 16
Ask = Callable[[str, dict[str, object]], list[tuple[Any, ...]]]  # runs SQL on the facts so far


class _Page(NamedTuple):
    url_ids: list[int]  # the first is rendered for all
    raw_document_id: int | None
    is_route: bool = False  # only the catch-all answers it


class Rendering:
    def __init__(
        self, target: Target, settings: CrawlSettings, crawl: Crawl, recorder: Recorder, ask: Ask
    ) -> None:
        self._target, self._settings, self._crawl = target, settings, crawl
        self._recorder, self._ask = recorder, ask
        self._ids, self._reader = recorder.ids, target.reader
        self._has_last_try = target.is_remote and settings.retries > 0
        self._routes = Budget(settings, is_remote=True)  # an app may have endless ones
        self._raw_probe: int | None = None
        self._made_up: CatchAll | None = None
        self._probe_failure: Response | None = None

    def run(self, programs: list[str], journal: Journal, progress: Progress) -> None:
        gateway = site_gateway(self._target, self._settings, self._crawl.frontier.signs_out)
        with closing(Browser(programs, self._settings.timeout_seconds, gateway)) as browser:
            self._render = partial(render_once, browser=browser, journal=journal)
            self._render_probe()
            done = 0
            while not self._crawl.is_cut_short and (wanted := self._wanted()):
                for index, (page, rendered) in enumerate(self._with_last_try(wanted), 1):
                    self._record(page, rendered)
                    progress(done + index, len(wanted) - index)
                done += len(wanted)
                self._crawl.visit()

    def _query(self, name: str, **parameters: object) -> list[tuple[Any, ...]]:
        self._recorder.flush()
        return self._ask(bundled_query("rendering", name), parameters)

    def _render_probe(self) -> None:
        """Behind a shell that answers every path, the made-up one shows what a missing route looks like."""
        if not (probe := self._crawl.probe):
            return
        shell = probe.response
        if not shell.is_success or not is_html(media_type(shell.content_type)):
            return
        if isinstance(reading := self._reader.read(Job.of(shell)), Unreadable):
            return
        self._recorder.document("raw probe", shell.url, reading)
        raw = self._recorder.documents["raw probe"]
        if (raw,) not in self._query("shells"):
            return
        self._raw_probe, rendered = raw, self._render(shell.url).result()
        if self._has_last_try and not rendered.is_final:
            rendered = self._render(shell.url).result()
        if rendered.response.failure:
            self._probe_failure = rendered.response
        else:
            page = replace(rendered.response, file=shell.file, line=shell.line)
            record_probe(self._recorder, self._reader, probe._replace(response=page), is_rendered=True)
            self._made_up = CatchAll(page, self._reader)

    def _wanted(self) -> list[_Page]:
        pages = [_Page(*row) for row in self._query("wanted", every_page=self._settings.render_all)]
        routes, self._crawl.catch_all_links = self._crawl.catch_all_links, []
        for number in routes if self._raw_probe is not None else ():
            if self._routes.take_page():
                pages.append(_Page([number], self._raw_probe, is_route=True))
            else:
                self._crawl.frontier.leave(number, "max_pages")
        return pages

    def _with_last_try(self, wanted: Iterable[_Page]) -> Iterator[tuple[_Page, Rendered]]:
        postponed = []
        for page, rendered in self._in_turn(wanted):
            if self._has_last_try and not rendered.is_final:
                postponed.append(page)
            else:
                yield page, rendered
        yield from self._in_turn(postponed)

    def _in_turn(self, wanted: Iterable[_Page]) -> Iterator[tuple[_Page, Rendered]]:
        waiting: deque[tuple[_Page, Future[Rendered]]] = deque()
        for page in wanted:
            waiting.append((page, self._render(self._ids.urls[page.url_ids[0]])))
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
            fetched=sorted(filter(self._target.site.serves, observed.fetched.values())), has_lines=False
        )
        reading = None if response.failure or is_missing else self._reader.read(job)
        if isinstance(reading, Unreadable):
            response.failure, response.error = "parsing_error", reading.reason
        if isinstance(reading, Reading):
            self._crawl.follow_document(key, response, reading, Visit(self._crawl.frontier.depth))
        for number in page.url_ids:
            self._recorder.add(
                "renderings",
                url_id=number,
                raw_document_id=page.raw_document_id,
                document_id=self._recorder.documents.get(key),
                failure=response.failure,
                error=response.error,
                refused=", ".join(sorted(observed.refused)) or None,
                script_error=next(iter(observed.script_errors), None),
                logged_error=next(iter(observed.logged_errors), None),
                failed_request=min(observed.failed_requests, default=None),
                **observed.appearance,
            )
