"""Opens a directory or a server for a crawl."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from crawlcontract.collect.build import Build
from crawlcontract.collect.target import Target
from crawlcontract.collect.workers import Workers
from crawlcontract.config.configuration import Configuration
from crawlcontract.config.secrets import header_redactor
from crawlcontract.model.redaction import Redactor


def is_url(source: str) -> bool:
    return "://" in source


@contextmanager
def open_target(source: str, configuration: Configuration, workers: Workers) -> Iterator[Target]:
    if not is_url(source):
        with header_redactor(configuration.crawl).in_errors():
            yield Build(Path(source), configuration)
        return
    workers.start_if_cheap()  # the transport starts a thread
    from crawlcontract.collect.live import Live

    with Redactor().in_errors(), closing(Live(source, configuration)) as live, live.redactor.in_errors():
        live.connect()
        yield live
