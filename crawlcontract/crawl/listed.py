"""URLs that come from outside the site: those of a list, a redirect map or a baseline."""

from collections.abc import Iterator
from pathlib import Path

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.url_lists import ListedRow, read_redirect_map, read_url_list
from crawlcontract.config.url_table import with_scheme
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.hosts.files import shown
from crawlcontract.model import urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import InputError
from crawlcontract.model.redaction import REDACTED
from crawlcontract.model.site import Site
from crawlcontract.snapshot.reader import Snapshot


class Listed:
    def __init__(self, site: Site, configuration: Configuration) -> None:
        earlier = configuration.gate.earlier_origin(site.url)
        self._site, self._earlier = site, Site(earlier + "/") if earlier else None
        settings = configuration.crawl
        self._lists = [(path, read_url_list(path, self._is_ours)) for path in settings.urls]
        self._lists += [(path, read_redirect_map(path)) for path in settings.redirect_map]
        for path, rows in self._lists:
            plain = [row.address for row in rows if not row.skipped]
            if plain and not any(map(self._is_ours, plain)):
                raise InputError(
                    f"No URL of {path} is on {site.start}; the first is {self._url(plain[0])}. "
                    "Check --public-origin, or name the earlier address with --moved-from."
                )

    def here(self, url: str) -> str:
        """Where the scan looks for a URL that may be on the site's earlier origin."""
        path = urls.normalize_escapes(urls.split_origin(url)[1])
        is_elsewhere = self._site.is_twin(url) or (self._earlier and self._earlier.is_twin(url))
        return self._site.origin + path if is_elsewhere and not self._site.serves(url) else url

    def record(self, recorder: Recorder) -> Iterator[str]:
        """Yields each URL to ask for."""
        for path, rows in self._lists:
            for row in rows:
                yield from self._record_row(recorder, path, row)

    def of_baseline(self, baseline: Snapshot | None) -> list[str]:
        """The URLs that a release must keep."""
        rows = baseline.query(bundled_query("gates", "must_be_kept")) if baseline else []
        return [self.here(row["url"]) for row in rows if REDACTED not in row["url"]]

    def _record_row(self, recorder: Recorder, path: Path, row: ListedRow) -> list[str]:
        url = row.address if row.skipped else self._url(row.address)
        checked = None if row.skipped else self.here(url)
        target = checked and row.target and self.here(self._url(row.target))
        recorder.add(
            "listed",
            url=url,
            url_id=recorder.ids[checked],
            fragment=urls.split_fragment(row.address)[1],
            target_id=recorder.ids[target],
            target_fragment=urls.split_fragment(row.target or "")[1],
            status=row.status,
            number=row.number,
            skipped=row.skipped,
            file=shown(path.as_posix()),
            sheet=row.sheet,
            line=row.line,
        )
        return list(filter(None, [checked, target]))

    def _url(self, address: str) -> str:
        return self._site.resolve(urls.split_fragment(with_scheme(address))[0], self._site.url)

    def _is_ours(self, address: str) -> bool:
        return self._site.scope(self.here(self._url(address))) == "site"
