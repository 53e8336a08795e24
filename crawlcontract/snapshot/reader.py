"""An open snapshot. This module does not load DuckDB, so that a scan can start without it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

lazy from duckdb import DuckDBPyConnection

from crawlcontract.model.errors import QueryError, SnapshotError
from crawlcontract.snapshot.loader import Loader
lazy from crawlcontract.snapshot.database import Database

Row = dict[str, Any]
Parameters = Mapping[str, object] | Sequence[object] | None
_FETCHED_AT_ONCE = 10_000


@dataclass
class Result:
    columns: list[str]
    rows: Iterator[tuple[Any, ...]]


def _next_rows(cursor: DuckDBPyConnection) -> list[tuple[Any, ...]]:
    try:
        return cursor.fetchmany(_FETCHED_AT_ONCE)
    except (ArithmeticError, ValueError, TypeError) as error:  # Python cannot hold all that DuckDB can
        raise QueryError(f"A value of the result cannot be read ({error}). Cast it to VARCHAR.") from None


class Snapshot:
    def __init__(self, path: Path, database: Database, catalog: str = "candidate") -> None:
        self.path, self._database, self.catalog = path, database, catalog
        self.baseline: Snapshot | None = None
        self.history: list[Snapshot] = []  # in the order of `scan`
        self.notices: list[str] = []  # about the files that were read beside it
        self._variables: dict[str, object] = {}

    def pair_with(self, baseline: Snapshot, **variables: object) -> None:
        """From now on, each query gets these variables."""
        self.baseline, self._variables = baseline, variables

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
        variables = self._variables | dict(variables or {})
        with self._database.sandbox.select(self.catalog, sql, parameters, variables, seconds) as cursor:
            batches = iter(lambda: _next_rows(cursor), [])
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
        return self._database.sandbox.parameter_names(sql)

    def staging(
        self, sql: str, variables: Mapping[str, object]
    ) -> AbstractContextManager[DuckDBPyConnection]:
        return self._database.sandbox.staging(self.catalog, sql, self._variables | dict(variables))

    def execute(self, own_sql: str, **variables: object) -> list[tuple[Any, ...]]:
        """Runs statements that fill tables in memory, beside the snapshot. Returns the rows of the last."""
        with self._database.sandbox.session(self.catalog, self._variables | variables) as cursor:
            return cursor.execute(own_sql).fetchall()

    @contextmanager
    def loading(self, catalog: str) -> Iterator[Loader]:
        """For rows of such tables that Python has."""
        with self._database.sandbox.session(self.catalog, {}) as cursor:
            loader = Loader().connect(cursor, catalog)
            yield loader
            loader.flush()

    def replace_relation(self, name: str, rows: Iterable[Row]) -> None:
        """From now on, the bare name means these rows. The file stays as it is."""
        self.execute(f"CREATE TABLE memory.main.{name} AS FROM {name} LIMIT 0")
        with self.loading("memory.main") as loader:
            for row in rows:
                loader.add(name, **row)
        self._database.sandbox.stand_ins[self.catalog, name] = f"memory.main.{name}"

    def lacks(self, need: str) -> str | None:
        """Why a fact that a rule needs was not recorded, if it was not."""
        kind, _, name = need.partition(":")
        if kind == "extract" and name not in self.scan["extracts"]:
            return f"the scan recorded no extract named `{name}`"
        return self._unmet_needs.get(need)

    def was_not_asked(self, need: str) -> bool:
        """Whether it is lacking only because no flag asked for it."""
        return need in self._unmet_needs and self._unmet_needs[need] is None

    @cached_property
    def _unmet_needs(self) -> dict[str, str | None]:
        return {row["need"]: row["reason"] for row in self.query("FROM unmet_needs")}

    def interrupt(self) -> None:
        """Stops the queries that other threads are running."""
        self._database.sandbox.interrupt()

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
