"""Sums traffic by URL, in a database of its own that writes nothing to disk and that no query can reach."""

import glob
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple
from urllib.parse import unquote

import duckdb

from crawlcontract.model import urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.crawlers import KNOWN_CRAWLERS
from crawlcontract.model.errors import InputError
from crawlcontract.model.redaction import REDACTED
from crawlcontract.model.site import Site
from crawlcontract.snapshot.database import connect
from crawlcontract.snapshot.loader import Loader
from crawlcontract.snapshot.reader import Row
from crawlcontract.traffic.files import TrafficSource
from crawlcontract.traffic.left_out import Tally, notices_of


class Sums(NamedTuple):
    rows: Iterator[Row]  # of the relation `traffic`
    notices: list[str]


@contextmanager
def summed(
    sources: list[TrafficSource], site: Site, earlier_origin: str | None, scanned_urls: Iterable[str] = ()
) -> Iterator[Sums]:
    with closing(connect(spill_to="")) as connection:
        database = _Summing(connection)
        database.start(sources, site, earlier_origin, scanned_urls)
        notices = []
        for index, source in enumerate(sources):
            with _errors_explained(source):
                notices += notices_of(source, database.add(index, source), site.url)
        yield Sums(database.totals(), notices)


class _Summing:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self._connection = connection

    def start(
        self,
        sources: list[TrafficSource],
        site: Site,
        earlier_origin: str | None,
        scanned_urls: Iterable[str],
    ) -> None:
        folders = (unquote(top.removesuffix("/")) for top in (site.base_path, *site.mounts))
        self._run(
            "start",
            folders="|".join(f"^{re.escape(folder)}(/|$)" for folder in folders),
            site_origin=site.origin,
            crawlers="|".join(crawler.agent for crawler in KNOWN_CRAWLERS),
            redacted=REDACTED,
        )
        loader = Loader().connect(self._connection, "main")
        for alias in filter(None, (site.origin, earlier_origin, site.preview and site.preview[0])):
            loader.add("aliases", host=urls.hostname(alias + "/"), origin=site.origin)
        for origin in site.allowed_origins:
            loader.add("aliases", host=urls.hostname(origin + "/"), origin=origin)
        for url in scanned_urls:
            loader.add("scanned", url=url)
        for index, source in enumerate(sources):
            for row in (row for export in source.exports for row in export.rows):
                loader.add("exported", source=index, **row._asdict())
        loader.flush()
        self._run("known")

    def add(self, index: int, source: TrafficSource) -> Tally:
        tally = Tally()
        for export in source.exports:
            tally.lines.update(export.left_out)
        self._run("exported", source=index)
        self._run("sum")
        for format, files in source.logs.items():
            self._run(
                "lines", files=[glob.escape(str(file.absolute())) for file in files], **format._asdict()
            )
            for step in (f"formats/{format.name}", "logged", "sum"):
                self._run(step)
            tally.lines["unreadable"] += len(self._connection.table("reject_errors"))
        for reason, lines, other_host, is_scanned in self._run("summary").fetchall():
            tally.lines[reason] += lines
            tally.other_host = tally.other_host or other_host
            tally.has_scanned_url = tally.has_scanned_url or bool(is_scanned)
        return tally

    def totals(self) -> Iterator[Row]:
        cursor = self._run("total")
        names = [column[0] for column in cursor.description]
        while batch := cursor.fetchmany(10_000):
            for values in batch:
                row = dict(zip(names, values, strict=True))
                yield row if row.pop("is_encoded") else row | {"url": urls.encode_pattern(row["url"])}

    def _run(self, name: str, /, **variables: object) -> duckdb.DuckDBPyConnection:
        for variable, value in variables.items():
            self._connection.execute(f"SET VARIABLE {variable} = ?", [value])
        return self._connection.execute(bundled_query("traffic", name))


@contextmanager
def _errors_explained(source: TrafficSource) -> Iterator[None]:
    """DuckDB's own message may quote a line."""
    try:
        yield
    except duckdb.OutOfMemoryException:
        raise InputError(f"{source.path} has too many different URLs for this machine's memory.") from None
    except duckdb.Error:
        raise InputError(f"Cannot read {source.path} to its end. It is cut off, damaged or gone.") from None
