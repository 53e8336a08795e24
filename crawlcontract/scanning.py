"""One scan from start to end: collect, derive, judge, publish."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from crawlcontract.collect.collect import is_url, open_source, record_scan
from crawlcontract.collect.crawl import Crawl, Progress, unverified
from crawlcontract.errors import InputError, ScanError
from crawlcontract.judge.judge import Judge, check_comparable
from crawlcontract.judge.verdict import Verdict
from crawlcontract.paths import is_same_file
from crawlcontract.settings import Settings
from crawlcontract.snapshot.loader import Loader
from crawlcontract.snapshot.reader import Snapshot

_FAILURES_THAT_ARE_NO_DEAD_LINKS = """
    SELECT coalesce(file, url) AS subject, answer FROM urls
    WHERE outcome = 'unverified' AND url NOT IN (SELECT final_url FROM links WHERE dead) ORDER BY url LIMIT 1
"""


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
        loader = Loader()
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
        crawl.finish((row["url"] for row in old_urls), progress)
        record_scan(source, crawl, loader)
        reading.close()
        del source, crawl

        snapshot = draft.derive()
        _fail_closed(snapshot, settings)
        verdict = judge.check(snapshot)
        draft.record(
            (
                f.rule.id,
                f.rule.header.version,
                f.severity,
                f.url,
                f.key,
                f.message,
                len(f.sources),
                f.fingerprint,
            )
            for f in verdict.findings
        )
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
        for row in snapshot.query(_FAILURES_THAT_ARE_NO_DEAD_LINKS):
            raise unverified(row["subject"], row["answer"])
    if snapshot.scan["entry_page"] is None:
        query = """
            SELECT final.url, if(entry.final_outcome = 'loop', 'redirects in a loop', final.answer) AS answer
            FROM urls entry JOIN urls final ON final.url = entry.final_url WHERE entry.url = ?
        """
        [end] = snapshot.query(query, [snapshot.scan["entry_url"]])
        raise ScanError(
            f"The entry {snapshot.scan['entry_url']} ends at no page: {end['url']} {end['answer']}. "
            "Name another with --entry, or check --public-origin."
        )
