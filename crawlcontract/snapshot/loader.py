"""Loads rows into the fact tables in Arrow batches, so that memory never holds the site."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

from arro3.core import Array, DataType, Table

from crawlcontract.redaction import Redactor

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_BATCH_ROWS = 122_880  # one DuckDB row group
_ARROW_TYPES = {
    "INTEGER": DataType.int32(),
    "VARCHAR": DataType.string(),
    "BOOLEAN": DataType.bool(),
    "DOUBLE": DataType.float64(),
}


class Loader:
    """It takes rows from the start, and needs `connect` only before it first writes."""

    def __init__(self, redact: Redactor | None = None) -> None:
        self._redact = redact or Redactor()
        self._rows: dict[str, list[Sequence[object]]] = defaultdict(list)
        self._columns: dict[str, list[list[object]]] = {}

    def connect(self, connection: "DuckDBPyConnection", schema: str) -> Self:
        self._connection, self._schema = connection, schema
        return self

    def add(self, table: str, row: Sequence[object]) -> None:
        rows = self._rows[table]
        rows.append(row)
        if len(rows) >= _BATCH_ROWS:
            self._insert(table, zip(*self._rows.pop(table), strict=True))

    def extend(self, table: str, *columns: Iterable[object]) -> None:
        held = self._columns.setdefault(table, [[] for _ in columns])
        for column, values in zip(held, columns, strict=True):
            column.extend(values)
        if len(held[0]) >= _BATCH_ROWS:
            self._insert(table, self._columns.pop(table))

    def flush(self) -> None:
        for table, rows in self._rows.items():
            self._insert(table, zip(*rows, strict=True))
        for table, columns in self._columns.items():
            self._insert(table, columns)
        self._rows.clear()
        self._columns.clear()

    def finish(self, **scan: object) -> None:
        """Writes what is still held, and the row about the scan."""
        self.flush()
        values = ", ".join(f"${name} AS {name}" for name in scan)
        self._connection.execute(f"INSERT INTO facts.scan BY NAME SELECT {values}", scan)

    def _insert(self, table: str, columns: Iterable[Sequence[object]]) -> None:
        schema = self._connection.execute(f"FROM {self._schema}.{table} LIMIT 0").description
        arrays = [self._array(column, str(field[1])) for column, field in zip(columns, schema, strict=True)]
        batch = Table.from_arrays(arrays, names=[field[0] for field in schema])
        self._connection.register("batch", batch)
        self._connection.execute(f"INSERT INTO {self._schema}.{table} FROM batch")
        self._connection.unregister("batch")

    def _array(self, column: Sequence[Any], kind: str) -> Array:
        # Hardly a column holds a secret, and one look at all of it says so.
        if kind == "VARCHAR" and (text := "\n".join(filter(None, column))) != self._redact(text):
            column = [value and self._redact(value) for value in column]
        return Array(column, _ARROW_TYPES[kind])
