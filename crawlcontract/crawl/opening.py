"""Opens a directory or a server for a crawl."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.secrets import Secrets, header_redactor
from crawlcontract.crawl.build import Build
from crawlcontract.crawl.target import Target
from crawlcontract.fetch.base import Server
from crawlcontract.fetch.journal.journal import Journal
from crawlcontract.model.errors import WrongSiteError
lazy from crawlcontract.crawl.live import Live
lazy from crawlcontract.fetch.http import HttpTransport


@contextmanager
def open_build(folder: Path, configuration: Configuration) -> Iterator[Target]:
    with header_redactor(configuration.crawl).in_errors():
        yield Build(folder, configuration)


@contextmanager
def open_live(
    secrets: Secrets, configuration: Configuration, journal: Journal, server: Server | None = None
) -> Iterator[Target]:
    with (
        secrets.redactor.in_errors(),
        closing(server or HttpTransport(secrets, configuration.crawl)) as opened,
    ):
        live = Live(secrets, configuration, opened, journal)
        try:
            yield live
        except WrongSiteError as error:
            journal.drop_from(set(map(live.site.to_preview, error.since)))
            raise
