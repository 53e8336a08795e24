"""The stages of recording: Markdown files, the crawl, the browser, other sites, and the scan's own row."""

from crawlcontract.config.configuration import Configuration
from crawlcontract.crawl.crawl import Crawl, Progress
from crawlcontract.crawl.listed import Listed
from crawlcontract.crawl.markdown import MarkdownFiles
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.crawl.scan_facts import record_scan
from crawlcontract.crawl.target import Target
from crawlcontract.fetch.journal.journal import Journal
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.repository import Repository
from crawlcontract.read.workers import Workers
from crawlcontract.snapshot.loader import Loader
lazy from crawlcontract.crawl.external import check_external
lazy from crawlcontract.crawl.rendering import Rendering
lazy from crawlcontract.snapshot.draft import Draft


class Stages:
    def __init__(
        self,
        target: Target,
        configuration: Configuration,
        workers: Workers,
        journal: Journal,
        progress: Progress,
        repository: Repository | None = None,
    ) -> None:
        """The crawl starts at once, and needs a snapshot only later."""
        self._target, self._configuration = target, configuration
        self._journal, self._progress = journal, progress
        self._loader = Loader(target.redactor)
        self._recorder = Recorder(target.site, target.robots, self._loader)
        self._listed = Listed(target.site, configuration)
        self._crawl = Crawl(target, configuration.crawl, workers, self._recorder, progress)
        self._markdown = repository and MarkdownFiles(repository, target.reader, workers, self._recorder)
        self._has_site = target.mode != "markdown"
        if self._has_site:
            self._crawl.start()

    def record_into(self, draft: Draft, browsers: list[str]) -> None:
        target, settings = self._target, self._configuration.crawl
        crawl, recorder = self._crawl, self._recorder
        draft.receive(self._loader)
        narrowed_by = []
        if self._markdown:
            self._markdown.record(crawl.follow_document)
            narrowed_by += self._markdown.scope
        if self._has_site:
            crawl.finish([*self._listed.record(recorder), *self._listed.of_baseline(draft.baseline)])
        if browsers and not crawl.is_cut_short:
            Rendering(target, settings, crawl, recorder, draft.ask_facts).run(
                browsers, self._journal, self._progress
            )
        if settings.checks_external and not crawl.is_cut_short:
            with_anchors = self._linked_with_fragments(draft) if settings.external_anchors else set()
            wanted, earlier = crawl.frontier.external, draft.external_answers
            check_external(
                target, settings, wanted, with_anchors, earlier, self._journal, recorder, self._progress
            )
        record_scan(recorder, target, self._configuration, crawl.probe, [*narrowed_by, *crawl.obeyed_rules])

    def _linked_with_fragments(self, draft: Draft) -> set[str]:
        self._recorder.flush()
        return {url for (url,) in draft.ask_facts(bundled_query("external", "with_fragments"), {})}
