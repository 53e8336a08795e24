"""Reads a whole site into the fact tables."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from crawlcontract import __version__
from crawlcontract.collect.crawl import Crawl
from crawlcontract.collect.directory import Directory
from crawlcontract.collect.parser import Parser
from crawlcontract.collect.source import Source
from crawlcontract.errors import ScanError
from crawlcontract.extract.records import Selector
from crawlcontract.settings import Settings
from crawlcontract.snapshot.loader import Loader


def is_url(target: str) -> bool:
    return "://" in target


@contextmanager
def open_source(target: str, settings: Settings, selectors: tuple[Selector, ...]) -> Iterator[Source]:
    with ExitStack() as stack:
        parser = stack.enter_context(closing(Parser(settings.workers or 1)))
        if is_url(target):
            from crawlcontract.collect.live import Live

            live = stack.enter_context(closing(Live(target, settings, selectors, parser)))
            try:
                live.connect()
                yield live
            except ScanError as error:
                raise ScanError(live.redact(str(error))) from None
        else:
            yield Directory(Path(target), settings, selectors, parser)


def record_scan(source: Source, crawl: Crawl, loader: Loader) -> None:
    """Records what was scanned and how, once the crawl has ended."""
    settings, site = source.settings, source.site
    for gap in source.all_gaps():
        loader.add("gaps", gap)
    for position, pattern in enumerate(source.redirect_patterns):
        loader.add("redirect_patterns", (position, *pattern))
    probe = crawl.probe if crawl.probe and crawl.probe.status and not crawl.probe.failure else None
    loader.finish(
        tool_version=__version__,
        scanned_at=datetime.now(UTC).replace(tzinfo=None, microsecond=0),
        site=site.url,
        site_from=source.site_from,
        mode=source.mode,
        directory=source.root and _in_repository(source.root),
        host=None if source.is_remote else settings.host,
        entry_id=crawl.recorder.ids[source.entry],
        allowed_origins=list(site.allowed_origins),
        path_prefix=site.path_prefix,
        robots_agent=settings.agent,
        assets=not settings.no_assets,
        ignore_preview_noindex=settings.ignore_preview_noindex,
        extracts=[selector.name for selector in source.selectors],
        probe_url=probe and probe.url,
        catch_all=bool(probe and probe.status == 200),
        max_pages=crawl.max_pages,
        timeout_seconds=settings.timeout_seconds,
        concurrency=settings.concurrency,
        max_requests_per_second=settings.max_requests_per_second,
    )


def _in_repository(root: Path) -> str | None:
    """The directory's path from the top of the repository, or else from the working directory."""
    root, here = root.resolve(), Path.cwd().resolve()
    top = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    return root.relative_to(top).as_posix() if root.is_relative_to(top) else None
