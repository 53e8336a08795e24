"""One scan from start to end: collect, derive, judge, publish."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from crawlcontract.collect.closing import record_closing_facts
from crawlcontract.collect.crawl import Crawl, Progress
from crawlcontract.collect.listed import Listed
from crawlcontract.collect.opening import is_url, open_target
from crawlcontract.collect.target import Target
from crawlcontract.collect.workers import Workers
from crawlcontract.config.configuration import Configuration
from crawlcontract.config.settings import OutputSettings
from crawlcontract.judge import judge
from crawlcontract.judge.edits import attach_edits
from crawlcontract.judge.recorded_gate import record_gate
from crawlcontract.judge.verdict import Verdict
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import InputError, ScanError, unverified
from crawlcontract.model.redaction import REDACTED
from crawlcontract.snapshot.loader import Loader
from crawlcontract.snapshot.overwriting import is_same_file
from crawlcontract.snapshot.reader import Row, Snapshot
from crawlcontract.snapshot.relations import with_constants
from crawlcontract.transport.chromium import find_browsers


@contextmanager
def scanned(
    source: str,
    configuration: Configuration,
    progress: Progress = lambda done, waiting: None,
    announce: Callable[[Verdict], object] = lambda verdict: None,
) -> Iterator[tuple[Verdict, Snapshot]]:
    """The snapshot is published when the block ends without an error, and `announce` has too."""
    _check_paths(source, configuration)
    configuration.require_comparison()
    browsers = find_browsers(configuration.crawl.browser) if configuration.crawl.renders else []
    with ExitStack() as reading, ExitStack() as writing:
        workers = reading.enter_context(closing(Workers(configuration.crawl.workers or 1)))
        target = reading.enter_context(open_target(source, configuration, workers))
        loader = Loader(target.redactor)
        crawl = Crawl(target, workers, loader)
        listed = Listed(target.site, configuration)
        crawl.start()
        # DuckDB takes tenths of a second to load, in which the first pages are read.
        from crawlcontract.snapshot.draft import drafting

        draft = writing.enter_context(drafting(configuration.output.snapshot, configuration.gate.baseline))
        draft.receive(loader)
        seeds = list(listed.record(crawl.recorder))
        if draft.baseline:
            judge.require_comparable(draft.baseline, target.site.url, configuration)
            old_urls = (row["url"] for row in draft.baseline.query(bundled_query("gates", "must_be_kept")))
            seeds += [listed.here(url) for url in old_urls if REDACTED not in url]
        crawl.finish(seeds, progress)
        if browsers:
            from crawlcontract.collect.rendering import Rendering

            with closing(Rendering(target, crawl, loader, draft.ask_facts, browsers)) as rendering:
                rendering.run(progress)
        if configuration.crawl.external:
            from crawlcontract.collect.external import check_external

            check_external(target, crawl.frontier.external, draft.external_answers, crawl.recorder, progress)
        record_closing_facts(target, crawl, loader)
        workers.close()
        del crawl

        snapshot, configuration = draft.derive(), configuration.redacted(target.redactor)
        _fail_closed(snapshot, configuration, target.has_cookie)
        verdict = judge.check(snapshot, configuration)
        if edits := _traced(verdict, snapshot, target, configuration.output):
            draft.record("facts.edits", edits)
            attach_edits(verdict.findings, snapshot)
        reading.close()
        draft.record("main.findings", (finding.as_row() for finding in verdict.findings))
        draft.record("facts.gate", [{"content": target.redactor.json(record_gate(configuration, verdict))}])
        yield verdict, snapshot
        draft.seal()
        announce(verdict)
        draft.publish()


def _traced(verdict: Verdict, snapshot: Snapshot, target: Target, output: OutputSettings) -> list[Row]:
    serious = [finding for finding in verdict.findings if finding.severity != "info"]
    if not serious or output.no_sources or not (target.root or output.sources):
        return []
    from crawlcontract.tracing import trace

    try:
        return trace(serious, snapshot, target, output.sources)
    except Exception as error:  # a checkout may hold anything, and the verdict must not depend on it
        cause = target.redactor.text(str(error) or repr(error))
        verdict.notices.append(f"Places are given in the build, since its sources could not be read: {cause}")
        return []


def _check_paths(source: str, configuration: Configuration) -> None:
    path, baseline = configuration.output.snapshot, configuration.gate.baseline
    for folder in configuration.output.sources:
        if not folder.is_dir():
            raise InputError(f"--sources {folder} is not a folder.")
    if path.suffix.lower() == ".json":
        raise InputError(
            f"--snapshot {path} would be a DuckDB file. For JSON, use --format json --output {path}."
        )
    if baseline and is_same_file(path, baseline):
        raise InputError(f"The new snapshot would replace the baseline, {path}. Choose another --snapshot.")
    for root in (None if is_url(source) else Path(source), configuration.crawl.local_root):
        if root and path.resolve().is_relative_to(root.resolve()):
            raise InputError(
                f"The snapshot {path} would lie inside {root}, and be published with the site. "
                f"Choose another place, such as --snapshot {root / '..' / path.name}."
            )


def _fail_closed(snapshot: Snapshot, configuration: Configuration, has_cookie: bool) -> None:
    """What only the derived relations can tell."""
    if has_cookie:
        for row in snapshot.query(with_constants(bundled_query("gates", "session_ended"))):
            raise ScanError(row["complaint"])
    if configuration.gate.fail_on_dead and not configuration.crawl.allow_partial:
        for row in snapshot.query(bundled_query("gates", "unverified")):
            raise unverified(row["subject"], row["answer"])
    settings = {"allow_partial": configuration.crawl.allow_partial}
    for row in snapshot.query(bundled_query("gates", "nothing_read"), settings):
        raise ScanError(row["complaint"])
