"""How many pages a scan may read."""

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.model import limits


class Budget:
    def __init__(self, settings: CrawlSettings, is_remote: bool) -> None:
        self.limit = settings.max_pages or (limits.LIVE_PAGES if is_remote else None)
        self._pages = 0
        self.is_overrun = False  # the site has a page that it could not take

    def is_spent(self, pending: int = 0) -> bool:
        return self.limit is not None and self._pages + pending >= self.limit

    def take_page(self) -> bool:
        self.is_overrun = self.is_spent()
        self._pages += not self.is_overrun
        return not self.is_overrun
