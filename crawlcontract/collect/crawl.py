"""Asks a source for every URL of the site. Answers are recorded in the order of asking."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable
from itertools import compress, islice

from crawlcontract import limits, urls
from crawlcontract.collect.answer import Answer
from crawlcontract.collect.frontier import Frontier, Visit
from crawlcontract.collect.recorder import Recorder
from crawlcontract.collect.robots import denial
from crawlcontract.collect.sitemaps import USUAL_NAMES, Mention, Sitemaps
from crawlcontract.collect.source import PROBE, Source
from crawlcontract.errors import ScanError, unverified
from crawlcontract.extract.records import Declaration, Document
from crawlcontract.snapshot.loader import Loader

LIVE_PAGE_BUDGET = 10_000
Progress = Callable[[int, int], None]  # URLs done, and URLs waiting
_FRAMES = ("iframe", "frame")
_SEED = Visit(depth=1)


class Crawl:
    def __init__(self, source: Source, loader: Loader) -> None:
        settings = source.settings
        self._source, self._site, self._settings = source, source.site, settings
        self.recorder = Recorder(self._site, loader)
        self._ids = self.recorder.ids
        self._frontier = Frontier(self._site, self._ids, settings)
        self._sitemaps = Sitemaps(self._site, self.recorder, self._read_sitemap)
        self._pending: deque[tuple[list[Visit], Callable[[], list[Answer]]]] = deque()
        self._seeds = source.seeds()
        self._pages: list[str] = []
        self._pages_pending = self._done = 0
        self.max_pages = settings.max_pages or (LIVE_PAGE_BUDGET if source.is_remote else None)
        self.probe: Answer | None = None

    def start(self) -> None:
        """Sets the source to work. Nothing is recorded yet, so the snapshot can be opened meanwhile."""
        source, site, want = self._source, self._site, self._frontier.want
        if not self._denial(site.start + PROBE, is_guess=True):
            self.probe = source.probe(site.start + PROBE)
            self._check(self.probe, may_be_link=False)
        want(source.entry, Visit(depth=0))
        for url in islice(self._seeds, source.batch_size * source.batches_ahead):
            want(url, _SEED)
        self._fill()

    def finish(self, extra_seeds: Iterable[str], progress: Progress) -> None:
        source, want = self._source, self._frontier.want
        for url in self._seeds:
            want(url, _SEED)
        self._find_sitemaps()
        for url in extra_seeds:
            want(url, _SEED)
        self._drain(progress)
        for guesses in source.guesses():
            for url in guesses:
                want(url, _SEED._replace(is_guess=True))
            self._drain(progress)
        self.recorder.addresses(source.robots, self._frontier.unrequested, self._frontier.guessed)

    def _find_sitemaps(self) -> None:
        site = self._site
        mentions = [Mention(site.resolve(url, site.url), "flag") for url in self._settings.sitemap]
        robots = self._source.robots(site.url)
        for url, line in robots.sitemaps:
            mentions.append(
                Mention(site.resolve(url, robots.url), "robots.txt", robots.url, robots.file, line)
            )
        for folder in dict.fromkeys((site.url, site.start)):
            mentions += [Mention(folder + name, "name") for name in USUAL_NAMES]
        mentions += [Mention(url, "file") for url in self._source.sitemap_files()]
        for mention in mentions:
            self._follow_sitemap(mention)

    def _follow_sitemap(self, mention: Mention) -> None:
        for url in self._sitemaps.follow(mention):
            self._frontier.want(url, _SEED)

    def _read_sitemap(self, url: str, is_guess: bool) -> Answer | None:
        if reason := self._denial(url, is_guess):
            if not is_guess:
                self._frontier.unrequested[self._ids.number(url)] = reason
            return None
        answer = self._source.read(url, limits.BODY_BYTES)
        self._check(answer, may_be_link=False)
        if answer.failure:
            self._frontier.unrequested[self._ids.number(url)] = "failed"
        return answer

    def _drain(self, progress: Progress) -> None:
        queue = self._frontier.queue
        while queue or self._pending or self._frontier.descend():
            self._fill()
            if self._pending:
                visits, wait = self._pending.popleft()
                for visit, answer in zip(visits, wait(), strict=True):
                    self._commit(visit, answer)
                self._done += len(visits)
                progress(self._done, len(queue) + sum(len(visits) for visits, _ in self._pending))

    def _fill(self) -> None:
        while self._frontier.queue and len(self._pending) < self._source.batches_ahead and self._submit():
            pass

    def _submit(self) -> bool:
        """Hands the source a batch. False if what is pending must first show whether the budget lasts."""
        queue, visits = self._frontier.queue, []
        batch: list[str] = []
        has_room = True
        while queue and len(batch) < self._source.batch_size:
            number, visit = queue[0]
            url = self._ids.urls[number]
            reason = self._denial(url, visit.is_guess)
            if not reason and not visit.is_asset and self._source.is_remote:
                if self._is_spent(self._pages_pending) and self._pages_pending:
                    has_room = False
                    break
                if self._settings.allow_partial:  # otherwise it is asked for, since it may be no page
                    reason = self._budget_denial()
            queue.popleft()
            if reason:
                self._frontier.unrequested[number] = reason
            else:
                self._pages_pending += not visit.is_asset
                visits.append(visit)
                batch.append(url)
        if batch:
            self._pending.append((visits, self._source.submit(batch)))
        return has_room

    def _denial(self, url: str, is_guess: bool) -> str | None:
        reason = denial(self._source.robots(url), url, self._settings) if self._source.is_remote else None
        if reason and is_guess:
            return "robots"
        if reason == "robots_crawler" and not self._settings.allow_partial:
            raise ScanError(
                f"robots.txt denies {url} to crawlcontract but not to {self._settings.agent}, so it cannot "
                "be checked. Pass --ignore-robots if the site is yours, or --allow-partial."
            )
        return reason

    def _is_spent(self, pending: int = 0) -> bool:
        return self.max_pages is not None and len(self._pages) + pending >= self.max_pages

    def _budget_denial(self) -> str | None:
        if not self._is_spent():
            return None
        if self._settings.allow_partial:
            return "max_pages"
        pattern, count = _commonest_pattern(self._pages)
        raise ScanError(
            f"The site has more pages than the {len(self._pages):,} that --max-pages allows; "
            f"{count:,} of those read are like {pattern}. Raise the limit, keep a crawl trap out with "
            "robots.txt or --path-prefix, or pass --allow-partial."
        )

    def _check(self, answer: Answer, may_be_link: bool) -> None:
        """Fails closed."""
        if not answer.failure or self._settings.allow_partial:
            return
        if not (may_be_link and self._settings.fail_on_dead):  # settled once the links are known
            raise unverified(answer.file or answer.url, answer.describe())

    def _commit(self, visit: Visit, answer: Answer) -> None:
        self._pages_pending -= not visit.is_asset
        number = self._ids.number(answer.url)
        if answer.unmodelled:
            self._frontier.unrequested[number] = "unmodelled"
            return
        self._check(answer, may_be_link=True)
        if answer.is_html and not self.recorder.has_document(answer):
            if reason := self._budget_denial():
                self._frontier.unrequested[number] = reason
                return
            if answer.document:
                self._pages.append(answer.url)
                self._follow_document(answer, answer.document, visit.depth)
        self._follow_declarations(self.recorder.response(answer), visit)
        if answer.location:
            self._frontier.want(answer.location, visit._replace(hops=visit.hops + 1))

    def _follow_document(self, answer: Answer, document: Document, depth: int) -> None:
        for url, line in document.sitemaps:
            self._follow_sitemap(Mention(url, "link", answer.url, answer.file, line))
        targets = self.recorder.document(answer, document)
        self._follow_declarations(document.declarations, Visit(depth))
        fresh = set(targets) - self._frontier.settled
        if not fresh:
            return
        links, click, frame, asset = (
            document.links,
            Visit(depth + 1),
            Visit(depth),
            Visit(depth, is_asset=True),
        )
        rows = zip(links.target, links.kind, links.element, strict=True)
        for target, kind, element in compress(rows, map(fresh.__contains__, targets)):
            assert target is not None
            self._frontier.want(target, click if kind == "link" else frame if element in _FRAMES else asset)

    def _follow_declarations(self, declarations: list[Declaration], visit: Visit) -> None:
        for declaration in declarations:
            if declaration.target and declaration.in_head:
                self._frontier.want(declaration.target, Visit(visit.depth))


def _commonest_pattern(pages: list[str]) -> tuple[str, int]:
    def pattern(url: str) -> str:
        path, mark, query = urls.split_origin(url)[1].partition("?")
        folders = re.sub(r"\d+", "*", path).split("/")
        if mark:
            return "/".join(folders) + "?" + re.sub("=[^&]*", "=*", query)
        return "/".join([*folders[:-1][:2], "**"]) if len(folders) > 2 else "/".join(folders)

    return Counter(map(pattern, pages)).most_common(1)[0]
