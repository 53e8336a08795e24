"""Opens a directory or a server for a crawl."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from crawlcontract.collect.build import Build
from crawlcontract.collect.target import Target
from crawlcontract.collect.workers import Workers
from crawlcontract.config.configuration import Configuration
from crawlcontract.model.errors import ScanError


def is_url(source: str) -> bool:
    return "://" in source


@contextmanager
def open_target(source: str, configuration: Configuration, workers: Workers) -> Iterator[Target]:
    if not is_url(source):
        yield Build(Path(source), configuration)
        return
    workers.start_if_cheap()  # the transport starts a thread
    from crawlcontract.collect.live import Live

    with closing(Live(source, configuration)) as live:
        try:
            live.connect()
            yield live
        except ScanError as error:
            raise ScanError(live.redactor.text(str(error))) from None
