"""What the snapshot knows of the URLs that findings name. Each table is fetched when it is first needed."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from crawlcontract.snapshot.reader import Snapshot


class Lookups:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.site: str = snapshot.scan["site"]

    @cached_property
    def files(self) -> dict[str, str]:
        return self._pairs(
            "SELECT url, file FROM (SELECT url, file FROM urls UNION ALL SELECT url, file FROM sitemaps) "
            "WHERE file IS NOT NULL"
        )

    @cached_property
    def stable_urls(self) -> dict[str, str]:
        query = "SELECT url, stable_url FROM {} WHERE url <> stable_url"
        before = self._pairs(query.format("baseline.pages")) if self._snapshot.baseline else {}
        return before | self._pairs(query.format("pages"))

    @cached_property
    def variants(self) -> dict[str, list[str]]:
        """The other URLs of each page, less those with a query."""
        return self._pairs(
            "SELECT page, list(url) FROM urls WHERE url <> page AND NOT contains(url, '?') GROUP BY page"
        )

    @cached_property
    def orphans(self) -> Collection[str]:
        return self._pairs("SELECT url, true FROM pages, scan WHERE complete AND NOT reachable")

    def _pairs(self, query: str) -> dict[str, Any]:
        with self._snapshot.stream(query) as result:
            return dict(result.rows)
