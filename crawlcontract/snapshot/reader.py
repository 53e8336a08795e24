"""An open snapshot, and the sandbox in which every query on it runs."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import duckdb

from crawlcontract import limits
from crawlcontract.errors import QueryError, SnapshotError
from crawlcontract.snapshot import schema
from crawlcontract.snapshot.database import Database
from crawlcontract.snapshot.loader import Loader

Row = dict[str, Any]
Parameters = Mapping[str, object] | Sequence[object] | None
_FETCHED_AT_ONCE = 10_000
_DAMAGE = (duckdb.IOException, duckdb.SerializationException, duckdb.FatalException, duckdb.InternalException)


@dataclass
class Result:
    columns: list[str]
    rows: Iterator[tuple[Any, ...]]


@dataclass
class Snapshot:
    path: Path
    _database: Database = field(repr=False)
    _catalog: str = "candidate"
    baseline: "Snapshot | None" = None
    _running: list[duckdb.DuckDBPyConnection] = field(default_factory=list, repr=False)

    @contextmanager
    def stream(
        self,
        sql: str,
        parameters: Parameters = None,
        variables: Mapping[str, object] | None = None,
        seconds: float | None = None,
    ) -> Iterator[Result]:
        """Runs one SELECT, which can neither write nor reach outside the snapshots.

        `seconds` shortens the time limit that the snapshot was opened with.
        """
        with self._cursor(seconds) as cursor, self._errors_explained():
            statements = cursor.extract_statements(sql)
            if len(statements) != 1 or statements[0].type != duckdb.StatementType.SELECT:
                raise QueryError("A query is one SELECT statement, since a snapshot is read-only.")
            cursor.execute(f"USE {self._catalog}")
            for name, value in (variables or {}).items():
                if name in sql:
                    cursor.execute(f"SET VARIABLE {name} = ?", [value])
            cursor.execute("BEGIN TRANSACTION READ ONLY")
            cursor.execute(sql, parameters)
            batches = iter(lambda: cursor.fetchmany(_FETCHED_AT_ONCE), [])
            yield Result(
                [column[0] for column in cursor.description], (row for rows in batches for row in rows)
            )

    def query(
        self, sql: str, parameters: Parameters = None, variables: Mapping[str, object] | None = None
    ) -> list[Row]:
        with self.stream(sql, parameters, variables) as result:
            return [dict(zip(result.columns, row, strict=True)) for row in result.rows]

    @cached_property
    def scan(self) -> Row:
        """The one row of the `scan` relation."""
        rows = self.query("FROM scan")
        if len(rows) != 1:
            raise SnapshotError(f"{self.path} is damaged: it does not describe its scan. Scan again.")
        return rows[0]

    def parameter_names(self, sql: str) -> list[str]:
        """The `$name` parameters of a query. One that does not parse has none, and fails when it is run."""
        with self._cursor() as cursor, suppress(duckdb.Error):
            return sorted({name for one in cursor.extract_statements(sql) for name in one.named_parameters})
        return []

    @contextmanager
    def scratch(self, creation: str, catalog: str) -> Iterator[Loader]:
        """Creates and fills tables in memory, which queries can then join with the snapshot."""
        with self._cursor() as cursor:
            cursor.execute(creation)
            loader = Loader(cursor, catalog)
            yield loader
            loader.flush()

    def lacks(self, need: str) -> str | None:
        """Why a fact that a rule needs was not recorded, if it was not."""
        kind, _, name = need.partition(":")
        if kind == "extract" and name not in self.scan["extracts"]:
            return f"the scan recorded no extract named `{name}`"
        return self._unmet_needs.get(need)

    @cached_property
    def _unmet_needs(self) -> dict[str, str]:
        return {row["need"]: row["reason"] for row in self.query("FROM unmet_needs")}

    def interrupt(self) -> None:
        """Stops the queries that other threads are running."""
        for cursor in list(self._running):
            with suppress(duckdb.Error):
                cursor.interrupt()

    @contextmanager
    def _cursor(self, seconds: float | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
        with closing(self._database.connection.cursor()) as cursor:
            self._running.append(cursor)
            timer = threading.Timer(seconds or 0, cursor.interrupt)
            if seconds:
                timer.start()
            try:
                yield cursor
            finally:
                timer.cancel()
                self._running.remove(cursor)

    @contextmanager
    def _errors_explained(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            paths = f"{self.path} or {self.baseline.path}" if self.baseline else self.path
            raise SnapshotError(f"Cannot read the snapshot {paths}, which may be damaged: {error}") from None
        except duckdb.Error as error:
            if isinstance(error, duckdb.InterruptException) or "INTERRUPT" in str(error)[:200]:
                raise QueryError("The query ran past its time limit, and was stopped.") from None
            raise QueryError(str(error)) from None

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_snapshot(
    path: Path, baseline: Path | None = None, seconds: float = limits.QUERY_SECONDS
) -> Snapshot:
    database = Database()
    try:
        files = {"candidate": path} | ({"baseline": baseline} if baseline else {})
        for name, file in files.items():
            database.attach(file, name)
        database.isolate()
        for name, file in files.items():
            database.bring_up_to_date(file, name)
        database.lock(seconds)
    except BaseException:
        database.close()
        raise
    return Snapshot(path, database, baseline=Snapshot(baseline, database, "baseline") if baseline else None)


def empty_snapshot() -> Snapshot:
    """A candidate and a baseline with every relation and no site, against which a query can be bound."""
    database = Database()
    database.isolate()
    database.connection.execute(
        "ATTACH ':memory:' AS candidate; ATTACH ':memory:' AS baseline; USE candidate"
    )
    schema.migrate(database.connection)
    schema.derive(database.connection)
    database.connection.execute("COPY FROM DATABASE candidate TO baseline")
    database.lock(limits.QUERY_SECONDS)
    return Snapshot(Path("an empty snapshot"), database)
