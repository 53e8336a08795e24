"""Asks for every URL of the site. Responses are recorded in the order of asking."""

from collections.abc import Callable, Hashable, Iterable
from itertools import islice

from crawlcontract.collect.budget import Budget
from crawlcontract.collect.frontier import Frontier, Visit
from crawlcontract.collect.pipeline import Arrival, Pipeline
from crawlcontract.collect.reading import Reading, Unreadable
from crawlcontract.collect.recorder import Recorder
from crawlcontract.collect.robots import denial
from crawlcontract.collect.sitemaps import USUAL_NAMES, Mention, Sitemaps
from crawlcontract.collect.target import Target
from crawlcontract.collect.workers import Workers
from crawlcontract.model.errors import ScanError, unverified
from crawlcontract.model.exchange import Request, Response
from crawlcontract.snapshot.loader import Loader

Progress = Callable[[int, int], None]  # URLs done, and URLs waiting
_SEED = Visit(depth=1)
_NEVER_REQUESTED = "og_url", "data"  # what a script fetched may be a stream, or differ each time


class Crawl:
    def __init__(self, target: Target, workers: Workers, loader: Loader) -> None:
        self._target, self._site, self._settings = target, target.site, target.settings
        self.recorder = Recorder(self._site, loader)
        self._ids = self.recorder.ids
        self.frontier = Frontier(self._site, self._ids, self._settings, target.has_session)
        self.budget = Budget(self._settings, target.is_remote)
        self.probe: Response | None = None
        self.catch_all_links: list[int] = []  # each may be a route of an app
        self._pipeline = Pipeline(target, target.reader, workers, target.urls_ahead)
        self._sitemaps = Sitemaps(self._site, self.recorder, self._fetch_sitemap)
        self._seeds = target.seeds()
        self._unreadable: dict[Hashable, str] = {}
        self._pages_pending = self._done = 0

    def start(self) -> None:
        """Sets the workers going. Nothing is recorded yet, so the snapshot can be opened meanwhile."""
        target = self._target
        if not self._denial(target.made_up_url, is_guess=True):
            self.probe = target.probe(target.made_up_url)
            self._fail_closed(self.probe, may_be_link=False)
        self.frontier.want(target.entry, Visit(depth=0))
        for url in islice(self._seeds, target.urls_ahead):
            self.frontier.want(url, _SEED)
        self._fill()

    def finish(self, extra_seeds: Iterable[str], progress: Progress) -> None:
        for url in self._seeds:
            self.frontier.want(url, _SEED)
        self._find_sitemaps()
        self._find_llms_txt()
        for url in extra_seeds:
            self.frontier.want(url, _SEED)
        self.drain(progress)
        for url in self._target.late_seeds():
            self.frontier.want(url, _SEED)
        self.drain(progress)
        for guesses in self._target.guesses():
            for url in guesses:
                self.frontier.want(url, _SEED._replace(is_guess=True))
            self.drain(progress)

    def _find_sitemaps(self) -> None:
        site = self._site
        mentions = [Mention(site.resolve(url, site.url), "flag") for url in self._settings.sitemap]
        robots = self._target.robots(site.url)
        for url, line in robots.parsed.sitemaps:
            mentions.append(
                Mention(site.resolve(url, robots.url), "robots.txt", robots.url, robots.file, line)
            )
        for folder in dict.fromkeys((site.url, site.start)):
            mentions += [Mention(folder + name, "name") for name in USUAL_NAMES]
        mentions += [Mention(url, "file") for url in self._target.sitemap_files()]
        for mention in mentions:
            self._follow_sitemap(mention)

    def _find_llms_txt(self) -> None:
        url = self._site.start + "llms.txt"
        if not self._denial(url, is_guess=True):
            response = self._target.fetch_now(Request(url))
            self._fail_closed(response, may_be_link=False)
            if response.has_content and not response.is_html:
                self.frontier.want(url, _SEED._replace(usage="llms"))

    def _follow_sitemap(self, mention: Mention) -> None:
        errors_are_usual = bool(self.probe and (self.probe.status or 0) >= 500)
        for url, usage in self._sitemaps.follow(mention, errors_are_usual):
            self.frontier.want(url, _SEED if usage == "link" else _SEED._replace(usage=usage))

    def _fetch_sitemap(self, url: str, is_guess: bool) -> Response | None:
        if reason := self._denial(url, is_guess):
            if not is_guess:
                self.frontier.unrequested[self._ids.number(url)] = reason
            return None
        response = self._target.fetch_now(Request(url))
        self._fail_closed(response, may_be_link=False)
        if response.failure:
            self.frontier.unrequested[self._ids.number(url)] = "failed"
        return response

    def drain(self, progress: Progress) -> None:
        queue = self.frontier.queue
        while queue or self._pipeline or self.frontier.descend():
            self._fill()
            if self._pipeline:
                arrivals = self._pipeline.take()
                for arrival in arrivals:
                    self._commit(arrival)
                self._done += len(arrivals)
                progress(self._done, len(queue) + len(self._pipeline))

    def _fill(self) -> None:
        queue = self.frontier.queue
        while queue and self._pipeline.has_room:
            number, visit = queue[0]
            url = self._ids.urls[number]
            reason = self._denial(url, visit.is_guess)
            if not reason and not visit.is_asset and self._target.is_remote:
                if self._pages_pending and self.budget.is_spent(self._pages_pending):
                    break  # what is pending must first show whether the budget lasts
                if self._settings.allow_partial:  # otherwise it is asked for, since it may be no page
                    reason = self.budget.denial()
            queue.popleft()
            if reason:
                self.frontier.unrequested[number] = reason
            else:
                self._pages_pending += not visit.is_asset
                self._pipeline.ask(url, visit)
        self._pipeline.hand_over()

    def _denial(self, url: str, is_guess: bool) -> str | None:
        if self._site.excludes(url):
            return "excluded"
        reason = denial(self._target.robots(url), url, self._settings) if self._target.is_remote else None
        if reason and is_guess:
            return "robots"
        if reason == "robots_crawler" and not self._settings.allow_partial:
            raise ScanError(
                f"robots.txt blocks {url} for crawlcontract but not for {self._settings.agent}, so it cannot "
                "be checked. Pass --ignore-robots if the site is yours, or --allow-partial."
            )
        return reason

    def _fail_closed(self, response: Response, may_be_link: bool) -> None:
        if not response.failure or self._settings.allow_partial:
            return
        if not (may_be_link and self._target.links_may_fail):  # settled once the links are known
            raise unverified(response.file or response.url, response.describe())

    def _commit(self, arrival: Arrival) -> None:
        visit, response, key = arrival.visit, arrival.response, arrival.document_key
        self._pages_pending -= not visit.is_asset
        if response.unmodelled:
            self.frontier.unrequested[self._ids.number(response.url)] = "unmodelled"
            return
        if isinstance(arrival.reading, Unreadable):
            self._unreadable[key] = arrival.reading.reason
        if key in self._unreadable:
            response.failure, response.error = "parsing_error", self._unreadable[key]
        self._fail_closed(response, may_be_link=True)
        if response.is_html and key not in self.recorder.documents:
            if reason := self.budget.denial():
                self.frontier.unrequested[self._ids.number(response.url)] = reason
                return
            self.budget.pages.append(response.url)
        if isinstance(arrival.reading, Reading):
            self.follow_document(key, response, arrival.reading, visit)
        if response.catch_all and not visit.is_asset and not visit.is_guess:
            self.catch_all_links.append(self._ids.number(response.url))
        for url in self.recorder.response(response, key):
            self.frontier.want(url, Visit(visit.depth))
        if response.location:
            self.frontier.follow_redirect(response.url, response.location, visit)

    def follow_document(self, key: Hashable, response: Response, reading: Reading, visit: Visit) -> None:
        depth = visit.depth
        for sitemap, line in reading.sitemaps:
            self._follow_sitemap(Mention(sitemap, "link", response.url, response.file, line))
        numbers = self.recorder.document(key, response.url, reading)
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
