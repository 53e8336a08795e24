"""Opens a directory or a server for a crawl."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from crawlcontract.collect.build import Build
from crawlcontract.collect.target import Target
from crawlcontract.collect.workers import Workers
from crawlcontract.config.configuration import Configuration
from crawlcontract.model.display import shortened
from crawlcontract.model.errors import CrawlContractError
from crawlcontract.model.redaction import Redactor


def is_url(source: str) -> bool:
    return "://" in source


@contextmanager
def open_target(source: str, configuration: Configuration, workers: Workers) -> Iterator[Target]:
    redactor = Redactor()
    try:
        if not is_url(source):
            yield Build(Path(source), configuration)
            return
        workers.start_if_cheap()  # the transport starts a thread
        from crawlcontract.collect.live import Live

        with closing(Live(source, configuration)) as live:
            redactor = live.redactor
            live.connect()
            yield live
    except CrawlContractError as error:
        # A long URL is cut only after redaction, which could not recognise half a secret.
        words = redactor.text(str(error)).split(" ")
        raise type(error)(" ".join(shortened(word, 300) for word in words)) from None
