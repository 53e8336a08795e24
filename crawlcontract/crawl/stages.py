"""The stages that record a site: the crawl, the browser, other sites, and the scan's own row."""

from typing import TYPE_CHECKING

from crawlcontract.config.configuration import Configuration
from crawlcontract.crawl.crawl import Crawl, Progress
from crawlcontract.crawl.listed import Listed
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.crawl.scan_facts import record_scan
from crawlcontract.crawl.target import Target
from crawlcontract.fetch.journal.journal import Journal
from crawlcontract.read.workers import Workers
from crawlcontract.snapshot.loader import Loader

if TYPE_CHECKING:
    from crawlcontract.snapshot.draft import Draft


class Stages:
    def __init__(
        self,
        target: Target,
        configuration: Configuration,
        workers: Workers,
        journal: Journal,
        progress: Progress,
    ) -> None:
        """The crawl starts at once, and needs a snapshot only later."""
        self._target, self._configuration = target, configuration
        self._journal, self._progress = journal, progress
        self._loader = Loader(target.redactor)
        self._recorder = Recorder(target.site, target.robots, self._loader)
        self._listed = Listed(target.site, configuration)
        self._crawl = Crawl(target, configuration.crawl, workers, self._recorder, progress)
        self._crawl.start()

    def record_into(self, draft: "Draft", browsers: list[str]) -> None:
        target, settings = self._target, self._configuration.crawl
        crawl, recorder = self._crawl, self._recorder
        draft.receive(self._loader)
        crawl.finish([*self._listed.record(recorder), *self._listed.of_baseline(draft.baseline)])
        if browsers and not crawl.is_cut_short:
            from crawlcontract.crawl.rendering import Rendering

            Rendering(target, settings, crawl, recorder, draft.ask_facts).run(
                browsers, self._journal, self._progress
            )
        if settings.external and not crawl.is_cut_short:
            from crawlcontract.crawl.external import check_external

            wanted, earlier = crawl.frontier.external, draft.external_answers
            check_external(target, settings, wanted, earlier, self._journal, recorder, self._progress)
        record_scan(recorder, target, self._configuration, crawl.probe, crawl.obeyed_rules)
