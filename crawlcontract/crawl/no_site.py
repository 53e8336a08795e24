"""The target of a scan that reads only Markdown files."""

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.secrets import header_redactor
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.crawl.robots import RobotsFiles
from crawlcontract.crawl.target import Target
from crawlcontract.fetch.base import Pending, Ready
from crawlcontract.model import repository
from crawlcontract.model.exchange import Request, Response
from crawlcontract.model.site import Site
from crawlcontract.read.reader import Reader


class NoSite(Target):
    mode = "markdown"

    def __init__(self, configuration: Configuration) -> None:
        settings = configuration.crawl
        self.site = Site(repository.TOP, excluded=settings.exclude, has_repository=True)
        self.site_from, self.entry, self.folder = "default", repository.TOP, None
        self.redactor, self.reader = header_redactor(settings), Reader(self.site)
        self.robots = RobotsFiles(self.site, settings, self.fetch_now, links_may_fail=True)

    def fetch(self, request: Request) -> Pending:
        return Ready(Response(request.url, unmodelled=True))

    def record(self, recorder: Recorder) -> dict[str, object]:
        return {}
