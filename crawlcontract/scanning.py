"""One scan from start to end: collect, derive, judge, publish."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from crawlcontract.bundled import bundled_query
from crawlcontract.collect.collect import is_url, open_source, record_scan
from crawlcontract.collect.crawl import Crawl, Progress
from crawlcontract.errors import InputError, ScanError, unverified
from crawlcontract.judge.judge import Judge, check_comparable
from crawlcontract.judge.verdict import Verdict
from crawlcontract.paths import is_same_file
from crawlcontract.redaction import REDACTED
from crawlcontract.settings import Settings
from crawlcontract.snapshot.loader import Loader
from crawlcontract.snapshot.reader import Snapshot


@contextmanager
def scanned(
    target: str, judge: Judge, progress: Progress = lambda done, waiting: None
) -> Iterator[tuple[Verdict, Snapshot]]:
    """The snapshot is published when the block ends without an error."""
    settings = judge.settings
    _check_paths(target, settings)
    judge.check_inputs()
    selectors = judge.policy.selectors()
    with ExitStack() as reading, ExitStack() as writing:
        source = reading.enter_context(open_source(target, settings, selectors))
        loader = Loader(source.redact)
        crawl = Crawl(source, loader)
        crawl.start()
        # DuckDB takes tenths of a second to load, in which the first pages are read.
        from crawlcontract.snapshot.draft import drafting

        draft = writing.enter_context(drafting(settings.snapshot, settings.baseline))
        draft.receive(loader)
        old_urls = []
        if draft.baseline:
            check_comparable(draft.baseline, source.site.url)
            old_urls = draft.baseline.query("SELECT url FROM pages WHERE indexable ORDER BY url")
        crawl.finish((row["url"] for row in old_urls if REDACTED not in row["url"]), progress)
        record_scan(source, crawl, loader)
        reading.close()
        del source, crawl

        snapshot = draft.derive()
        _fail_closed(snapshot, settings)
        verdict = judge.check(snapshot)
        draft.record(finding.as_row() for finding in verdict.findings)
        yield verdict, snapshot
        draft.publish()


def _check_paths(target: str, settings: Settings) -> None:
    path = settings.snapshot
    if path.suffix.lower() == ".json":
        raise InputError(
            f"--snapshot {path} would be a DuckDB file. For JSON, use --format json --output {path}."
        )
    if settings.baseline and is_same_file(path, settings.baseline):
        raise InputError(f"The new snapshot would replace the baseline, {path}. Choose another --snapshot.")
    for root in (None if is_url(target) else Path(target), settings.local_root):
        if root and path.resolve().is_relative_to(root.resolve()):
            raise InputError(
                f"The snapshot {path} would lie inside {root}, and be published with the site. "
                f"Choose another place, such as --snapshot {root / '..' / path.name}."
            )


def _fail_closed(snapshot: Snapshot, settings: Settings) -> None:
    """What only the derived relations can tell."""
    if settings.fail_on_dead and not settings.allow_partial:
        for row in snapshot.query(bundled_query("gates", "unverified")):
            raise unverified(row["subject"], row["answer"])
    for end in snapshot.query(bundled_query("gates", "entry")):
        raise ScanError(
            f"The entry {snapshot.scan['entry_url']} ends at no page: {end['url']} {end['answer']}. "
            "Name another with --entry, or check --public-origin."
        )
