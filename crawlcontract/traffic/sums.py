"""Sums traffic by URL, in a database of its own that writes nothing to disk and that no query can reach."""

import glob
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self
from urllib.parse import unquote

import duckdb

from crawlcontract.model import urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.crawlers import KNOWN_CRAWLERS
from crawlcontract.model.display import counted
from crawlcontract.model.errors import InputError
from crawlcontract.model.redaction import REDACTED
from crawlcontract.model.site import Site
from crawlcontract.snapshot.database import connect
from crawlcontract.snapshot.loader import Loader
from crawlcontract.snapshot.reader import Row, Snapshot
from crawlcontract.traffic.files import TrafficSource

_LEFT_OUT = {
    "unreadable": "that cannot be read",
    "no_url": "without a URL",
    "repeated": "of a further table",
    "elsewhere": "of other sites",
    "no_get": "of other methods than GET",
    "robot": "of robots that are no search or AI crawler",
}


class TrafficSums:
    def __init__(self, sources: list[TrafficSource], site: Site, earlier_origin: str | None) -> None:
        self._sources, self._site = sources, site
        self._connection = connect(spill_to="")
        self._run(
            "1_start",
            folders="|".join(
                f"^{re.escape(unquote(top[:-1]))}(/|$)" for top in (site.base_path, *site.mounts)
            ),
            site_origin=site.origin,
            crawlers="|".join(crawler.agent for crawler in KNOWN_CRAWLERS),
            redacted=REDACTED,
        )
        aliases = filter(None, (site.origin, earlier_origin, site.preview and site.preview[0]))
        origins = dict.fromkeys(aliases, site.origin) | {origin: origin for origin in site.allowed_origins}
        with self._loading() as loader:
            for name, origin in origins.items():
                loader.add("aliases", host=urls.hostname(name + "/"), origin=origin)
            for index, source in enumerate(sources):
                for row in (row for export in source.exports for row in export.rows):
                    loader.add("exported", source=index, **row._asdict())
        self._run("2_hosts")

    def require_own_rows(self) -> None:
        """Refuses another site's file before a crawl. It reads a log only as far as its first good line."""
        for index, source in enumerate(self._sources):
            with _errors_explained(source):
                query = "FROM placed WHERE left_out IS NULL LIMIT 1"
                if not any(self._connection.execute(query).fetchall() for _ in self._parts(index)):
                    self._add(index)

    def sum_for(self, snapshot: Snapshot) -> list[str]:
        """Returns notices of what was left out."""
        with (
            snapshot.stream("SELECT url FROM urls WHERE origin IS NOT NULL") as result,
            self._loading() as loader,
        ):
            for (url,) in result.rows:
                if self._site.serves(url):
                    loader.add("scanned", url=url)
        self._run("3_known")
        return [notice for index in range(len(self._sources)) for notice in self._add(index)]

    def rows(self) -> Iterator[Row]:
        cursor = self._run("7_total")
        names = [column[0] for column in cursor.description]
        while batch := cursor.fetchmany(10_000):
            for url, *sums in batch:
                yield dict(zip(names, (urls.resolve(url), *sums), strict=True))

    def _parts(self, index: int) -> Iterator[None]:
        """Points the view `placed` at each part of a source in turn."""
        source = self._sources[index]
        if source.exports:
            self._run("exported", source=index)
            self._run("5_place")
            yield
        for format, files in source.logs.items():
            names = [glob.escape(str(file.absolute())) for file in files]
            self._run("lines", files=names, **format._asdict())
            for step in (format.name, "4_count", "5_place"):
                self._run(step)
            yield

    def _add(self, index: int) -> list[str]:
        source = self._sources[index]
        self._connection.execute("DELETE FROM sums WHERE source = ?", [index])
        counts: Counter[str | None] = Counter()
        for export in source.exports:
            counts.update(export.left_out)
        with _errors_explained(source):
            for _ in self._parts(index):
                counts["unreadable"] += self._run("6_sum", source=index).fetchall()[0][0]
        summary = self._run("summary", source=index).fetchall()
        counts.update({reason: count for reason, count, _, _ in summary})
        self._require_enough(source, counts, next((host for _, _, host, _ in summary if host), None))

        notices = [_left_out(source, counts)] if counts[None] < counts.total() else []
        if counts[None] and not any(is_scanned for *_, is_scanned in summary):
            notices.append(f"The scan met no URL of {source.path}. Check that it is of {self._site.url}.")
        return notices

    def _require_enough(self, source: TrafficSource, counts: Counter[str | None], host: str | None) -> None:
        if 2 * (counts["unreadable"] + counts["no_url"]) > counts.total():
            raise InputError(f"{_left_out(source, counts)} That is most of it. Pass it as its tool wrote it.")
        if not (counts[None] or counts["robot"]):
            others = f"; most are on {host}. Check --public-origin" if host else ""
            raise InputError(f"No line of {source.path} counts a visit to {self._site.url}{others}.")

    def _run(self, name: str, /, **variables: object) -> duckdb.DuckDBPyConnection:
        for variable, value in variables.items():
            self._connection.execute(f"SET VARIABLE {variable} = ?", [value])
        return self._connection.execute(bundled_query("traffic", name))

    @contextmanager
    def _loading(self) -> Iterator[Loader]:
        loader = Loader().connect(self._connection, "main")
        yield loader
        loader.flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()


def _left_out(source: TrafficSource, counts: Counter[str | None]) -> str:
    parts = {reason: f"{counts[reason]:,} {words}" for reason, words in _LEFT_OUT.items() if counts[reason]}
    if "unreadable" in parts and source.exports and source.path.is_file():
        parts["unreadable"] += f" (the first is line {source.exports[0].first_unreadable_line})"
    return f"Left out of the {counted(counts.total(), 'line')} of {source.path}: {', '.join(parts.values())}."


@contextmanager
def _errors_explained(source: TrafficSource) -> Iterator[None]:
    """DuckDB's own message may quote a line."""
    try:
        yield
    except duckdb.OutOfMemoryException:
        raise InputError(f"{source.path} has too many different URLs for this machine's memory.") from None
    except duckdb.Error:
        raise InputError(f"Cannot read {source.path} to its end. It is cut off or damaged.") from None
