"""Runs queries that may come from a stranger, each on a connection of its own to a locked database."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from crawlcontract.model.errors import QueryError, SnapshotError
from crawlcontract.snapshot.vetting import is_query, refused_function

_DAMAGE = (duckdb.IOException, duckdb.SerializationException, duckdb.FatalException, duckdb.InternalException)


class Sandbox:
    def __init__(self, connection: DuckDBPyConnection, files: list[Path]) -> None:
        self._connection, self._files = connection, files
        self.stand_ins: dict[tuple[str, str], str] = {}  # by catalog and relation, a table that hides it
        self._running: list[DuckDBPyConnection] = []

    @contextmanager
    def select(
        self,
        catalog: str,
        sql: str,
        parameters: object,
        variables: Mapping[str, object],
        seconds: float | None,
    ) -> Iterator[DuckDBPyConnection]:
        with self.session(catalog, variables, seconds) as cursor:
            _begin_reading(cursor, sql)
            yield cursor.execute(sql, parameters)

    @contextmanager
    def staging(
        self, catalog: str, sql: str, variables: Mapping[str, object]
    ) -> Iterator[DuckDBPyConnection]:
        """Puts a query's rows in the temporary table `staged`, from where our own SQL can take them."""
        with self.session(catalog, variables) as cursor:
            _begin_reading(cursor, sql)
            cursor.execute(f"CREATE TEMP TABLE staged AS {sql}")
            yield cursor.execute("COMMIT")

    @contextmanager
    def session(
        self, catalog: str, variables: Mapping[str, object], seconds: float | None = None
    ) -> Iterator[DuckDBPyConnection]:
        """It can write to tables in memory, so it is only for our own SQL."""
        with self._cursor(seconds) as cursor, self._errors_explained():
            cursor.execute(f"USE {catalog}")
            for (owner, relation), table in self.stand_ins.items():
                if owner == catalog:
                    cursor.execute(f"CREATE TEMP VIEW {relation} AS FROM {table}")
            for name, value in variables.items():
                cursor.execute(f"SET VARIABLE {name} = ?", [value])
            yield cursor

    def parameter_names(self, sql: str) -> list[str]:
        """The `$name` parameters of a query. One that does not parse has none, and fails when it is run."""
        with self._cursor() as cursor, suppress(duckdb.Error):
            return sorted({name for one in cursor.extract_statements(sql) for name in one.named_parameters})
        return []

    def interrupt(self) -> None:
        for cursor in list(self._running):
            with suppress(duckdb.Error):
                cursor.interrupt()

    @contextmanager
    def _cursor(self, seconds: float | None = None) -> Iterator[DuckDBPyConnection]:
        with closing(self._connection.cursor()) as cursor:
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
            paths = " or ".join(map(str, self._files))
            raise SnapshotError(f"Cannot read the snapshot {paths}, which may be damaged: {error}") from None
        except duckdb.Error as error:
            if isinstance(error, duckdb.InterruptException) or "INTERRUPT" in str(error)[:200]:
                raise QueryError("The query ran past its time limit, and was stopped.") from None
            if isinstance(error, duckdb.OutOfMemoryException):
                raise QueryError("The query ran past its memory limit, and was stopped.") from None
            raise QueryError(str(error).removeprefix("Invalid Input Error: ")) from None


def _begin_reading(cursor: DuckDBPyConnection, sql: str) -> None:
    if not is_query(cursor, sql):
        raise QueryError("A query is one SELECT statement, since a snapshot is read-only.")
    if function := refused_function(sql):
        raise QueryError(f"A query cannot call `{function}`.")
    cursor.execute("BEGIN TRANSACTION READ ONLY")  # a SELECT can still hold a DELETE in its WITH
