"""Records what a scan learns from the checkout. That may hold anything, so no verdict depends on it."""

from collections.abc import Iterator
from contextlib import contextmanager

from crawlcontract.config.configuration import Configuration
from crawlcontract.crawl.target import Target
from crawlcontract.hosts.files import shown
from crawlcontract.judge.finding_tables import has_faults, has_replacements
from crawlcontract.model.exchange import Request, bytes_of
from crawlcontract.model.redaction import REDACTED
from crawlcontract.model.repository import Repository, is_in_repository
from crawlcontract.snapshot.reader import Row, Snapshot
lazy from crawlcontract.fixes.planning import rewrites
lazy from crawlcontract.snapshot.draft import Draft
lazy from crawlcontract.sources.checkout import Checkout, open_checkout
lazy from crawlcontract.sources.facts import Sources


class Tracing:
    def __init__(
        self,
        snapshot: Snapshot,
        draft: Draft,
        target: Target,
        repository: Repository | None,
        configuration: Configuration,
    ) -> None:
        self._snapshot, self._draft, self._target = snapshot, draft, target
        self._repository, self._configuration = repository, configuration
        self._sources: Sources | None = None

    def record_lines(self) -> None:
        settings, build = self._configuration.output, self._target.folder
        if settings.no_sources or not (build or settings.sources or self._repository):
            return
        if not (has_faults(self._snapshot) or has_replacements(self._snapshot)):
            return
        with self._or_notice("Places are given in the build, since its sources could not be read"):
            if checkout := self._checkout():
                sources = Sources(checkout, self._snapshot, self._configuration, build, self._body_of)
                facts = sources.facts()
                self._draft.record("edits", facts.edits)
                self._draft.record("moves", facts.moves)
                self._record_notices(facts.notices)
                self._sources = sources

    def _checkout(self) -> Checkout | None:
        project, folders, build = (
            self._configuration.project,
            self._configuration.output.sources,
            self._target.folder,
        )
        checkout = open_checkout(project, folders, build) if build or folders else None
        # Markdown files are their own sources.
        return checkout or (self._repository and Checkout(project.root, (), None))

    def record_rewrites(self) -> None:
        sources, self._sources = self._sources, None
        if sources and has_replacements(self._snapshot):
            with self._or_notice("Nothing can be fixed, since the sources could not be read"):
                self._draft.record("rewrites", list(filter(self._has_no_secret, rewrites(sources))))

    def _has_no_secret(self, rewrite: Row) -> bool:
        text = f"{rewrite['url']} {rewrite.get('old')}"
        return REDACTED not in self._target.redactor.text(text)

    def _body_of(self, url: str) -> bytes:
        if is_in_repository(url):
            return b""
        return bytes_of(self._target.fetch(Request(url)).result().body)

    @contextmanager
    def _or_notice(self, consequence: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._record_notices([f"{consequence}: {str(error) or repr(error)}"])

    def _record_notices(self, notices: list[str]) -> None:
        self._draft.record(
            "source_notices", [{"notice": self._target.redactor.text(shown(one))} for one in notices]
        )
