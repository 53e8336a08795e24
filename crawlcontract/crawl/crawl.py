"""Asks for every URL of the site. Responses are recorded in the order of asking."""

from collections.abc import Callable, Hashable, Iterable
from itertools import islice

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.crawl.budget import Budget
from crawlcontract.crawl.frontier import Frontier, Visit
from crawlcontract.crawl.pipeline import Arrival, Pipeline
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.crawl.scan_facts import record_probe
from crawlcontract.crawl.sitemaps import Mention, Sitemaps, first_mentions
from crawlcontract.crawl.target import Probe, Target, made_up_url
from crawlcontract.model import urls
from crawlcontract.model.errors import ScanError, unverified
from crawlcontract.model.exchange import Request, Response
from crawlcontract.read.reader import Reading, Unreadable
from crawlcontract.read.workers import Workers

Progress = Callable[[int, int], None]  # URLs done, and URLs waiting
_SEED = Visit(depth=1)
_FIRST_SEEDS = 2_048
_REQUESTS_PER_SLOT = 16  # enough that no slot of --concurrency idles while a batch is recorded
_NEVER_REQUESTED = "og_url", "data"  # what a script fetched may be a stream, or differ each time


class Crawl:
    def __init__(
        self,
        target: Target,
        settings: CrawlSettings,
        workers: Workers,
        recorder: Recorder,
        progress: Progress,
    ) -> None:
        self._target, self._site, self._settings = target, target.site, settings
        self._recorder, self._ids, self._progress = recorder, recorder.ids, progress
        self.frontier = Frontier(self._site, recorder, settings, target.has_session)
        self._budget = Budget(settings, target.is_remote)
        self.probe: Probe | None = None
        self.catch_all_links: list[int] = []  # each may be a route of an app
        self.obeyed_rules: set[str] = set()  # of robots.txt
        self._pipeline = Pipeline(target, target.reader, workers, _REQUESTS_PER_SLOT * settings.concurrency)
        self._sitemaps = Sitemaps(self._site, recorder, self._fetch_sitemap)
        self._seeds = target.seeds()
        self._unreadable: dict[Hashable, str] = {}
        self._postponed: list[tuple[int, Visit]] = []  # to be tried once more when all else is done
        self._on_last_try: set[int] = set()
        self._pages_pending = self._done = 0

    @property
    def is_cut_short(self) -> bool:
        """The scan is going to fail for its budget, so nothing more is worth asking for."""
        return self._budget.is_overrun and not self._settings.allow_partial

    def start(self) -> None:
        """Sets the workers going. Nothing is written yet, so the snapshot can be opened meanwhile."""
        target = self._target
        if not self._denial(made_up_url(self._site), is_guess=True):
            self.probe = target.probe()
            self._require_answer(self.probe.response)
            record_probe(self._recorder, target.reader, self.probe)
        for url in (target.entry, *target.entry_hops):  # first, so that no budget is spent without them
            self.frontier.want(url, Visit(depth=0))
        for url in islice(self._seeds, _FIRST_SEEDS):
            self.frontier.want(url, _SEED)
        self._fill()

    def finish(self, extra_seeds: Iterable[str]) -> None:
        target = self._target
        for url in self._seeds:
            self.frontier.want(url, _SEED)
        robots = target.robots.of(self._site.url)
        for mention in first_mentions(self._site, robots, self._settings.sitemap, target.sitemap_files()):
            self._follow_sitemap(mention)
        self._find_llms_txt()
        if self._settings.allow_partial and self._settings.max_depth is None:
            self.visit()  # today's links get the budget before a baseline's or a list's URLs
        self.visit(extra_seeds)
        self.visit(target.late_seeds())
        for guesses in target.guesses():
            self.visit(guesses, _SEED._replace(is_guess=True))

    def visit(self, seeds: Iterable[str] = (), visit: Visit = _SEED) -> None:
        """Reads these URLs, those that are queued, and all that they lead to."""
        for url in seeds:
            self.frontier.want(url, visit)
        queue = self.frontier.queue
        while queue or self._pipeline or self._queue_last_tries() or self.frontier.descend():
            self._fill()
            arrivals = self._pipeline.take() if self._pipeline else []
            for arrival in arrivals:
                self._commit(arrival)
            self._recorder.new_urls()
            self._done += len(arrivals)
            self._progress(self._done, len(queue) + len(self._pipeline) + len(self._postponed))

    def _queue_last_tries(self) -> bool:
        while self._sitemaps.postponed:
            self._follow_sitemap(self._sitemaps.postponed.pop(0))
        if not self.frontier.queue:
            self._on_last_try.update(number for number, _ in self._postponed)
            self.frontier.queue.extend(self._postponed)
            self._postponed.clear()
        return bool(self.frontier.queue)

    def _find_llms_txt(self) -> None:
        url = self._site.start + "llms.txt"
        if not self._denial(url, is_guess=True):
            response = self._target.fetch_now(Request(url))
            self._require_answer(response)
            if response.has_content and not response.is_html:
                self.frontier.want(url, _SEED._replace(usage="llms"))

    def _follow_sitemap(self, mention: Mention) -> None:
        errors_are_usual = bool(self.probe and (self.probe.response.status or 0) >= 500)
        for url, usage in self._sitemaps.follow(mention, errors_are_usual):
            self.frontier.want(url, _SEED if usage == "link" else _SEED._replace(usage=usage))

    def _fetch_sitemap(self, request: Request, is_guess: bool) -> Response | None:
        if reason := self._denial(request.url, is_guess):
            if not is_guess:
                self.frontier.leave(self._ids.number(request.url), reason)
            return None
        response = self._target.fetch_ahead(request)
        if response.failure and not response.deserves_last_try:
            self.frontier.leave(self._ids.number(request.url), "failed")
        return response

    def _fill(self) -> None:
        queue = self.frontier.queue
        while queue and self._pipeline.has_room:
            number, visit = queue[0]
            url = self._ids.urls[number]
            reason = "max_pages" if self.is_cut_short else self._denial(url, visit.is_guess)
            if not reason and not visit.is_asset and self._target.is_remote:
                if self._pages_pending and self._budget.is_spent(self._pages_pending):
                    break  # what is pending must first show whether the budget lasts
                # A scan that may not be partial asks for it, since it may be no page.
                if self._settings.allow_partial and self._budget.is_spent():
                    reason = "max_pages"
            queue.popleft()
            if reason:
                self.frontier.leave(number, reason)
            else:
                self._pages_pending += not visit.is_asset
                self._pipeline.ask(url, visit, number in self._on_last_try)
        self._pipeline.hand_over()

    def _denial(self, url: str, is_guess: bool) -> str | None:
        if self._site.excludes(url):
            return "excluded"
        if not (reason := self._target.robots.denial(url)):
            return None
        if is_guess:
            return "robots"
        if rule := self._target.robots.of(url).modelled.blocking(urls.split_origin(url)[1]):
            self.obeyed_rules.add("Disallow:" + "*".join(rule.pieces) + "$" * rule.anchored)
        elif not self._settings.allow_partial:
            raise ScanError(
                f"robots.txt blocks {url} for crawlcontract but not for {self._settings.agent}, so it cannot "
                "be checked. Pass --ignore-robots if the site is yours, or --allow-partial."
            )
        return reason

    def _require_answer(self, response: Response) -> None:
        """For what no row would show as unread, and for input past a limit, which is refused at once."""
        if response.failure and not self._settings.allow_partial:
            raise unverified(response.file or response.url, response.describe())

    def _commit(self, arrival: Arrival) -> None:
        visit, response, key = arrival.visit, arrival.response, arrival.document_key
        number = self._ids.number(response.url)
        self._pages_pending -= not visit.is_asset
        if response.deserves_last_try:
            self._postponed.append((number, visit))
            return
        if response.unmodelled:
            self.frontier.leave(number, "unmodelled")
            return
        if isinstance(arrival.reading, Unreadable):
            self._unreadable[key] = arrival.reading.reason
        if key in self._unreadable:
            response.failure, response.error = "parsing_error", self._unreadable[key]
            self._target.withdraw(response.url)
            self._require_answer(response)
        if response.is_html and key not in self._recorder.documents and not self._budget.take_page():
            self.frontier.leave(number, "max_pages")
            return
        if isinstance(arrival.reading, Reading):
            self.follow_document(key, response, arrival.reading, visit)
        if response.catch_all and not visit.is_asset and not visit.is_guess:
            self.catch_all_links.append(number)
        for url in self._recorder.response(response, key):
            self.frontier.want(url, Visit(visit.depth))
        if response.location:
            self.frontier.follow_redirect(response.url, response.location, visit)

    def follow_document(self, key: Hashable, response: Response, reading: Reading, visit: Visit) -> None:
        depth = visit.depth
        for sitemap, line in reading.sitemaps:
            self._follow_sitemap(Mention(sitemap, "link", response.url, response.file, line))
        numbers = self._recorder.document(key, response.url, reading)
        for declaration, url in reading.declarations:
            if url and declaration.in_head:
                self.frontier.want(url, Visit(depth))
        if fresh := set(numbers) - self.frontier.settled:
            for index, usage in reading.leads:
                if (
                    numbers[index] in fresh
                    and usage not in _NEVER_REQUESTED
                    and (url := reading.targets[index])
                ):
                    if usage in ("link", "nofollow", "sign_out"):
                        self.frontier.follow_link(response.url, url, depth + 1, usage)
                    else:
                        self.frontier.want(url, Visit(depth, usage))
