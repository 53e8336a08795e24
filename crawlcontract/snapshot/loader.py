"""Loads rows into tables in Arrow batches, so that memory never holds the site."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Self

from arro3.core import Array, DataType, Table

from crawlcontract.model import limits
from crawlcontract.model.redaction import Redactor

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_BATCH_ROWS = 122_880  # one DuckDB row group
_BATCH_OF_DICTS = 20_000
_ARROW_TYPES = {
    "INTEGER": DataType.int32(),
    "BIGINT": DataType.int64(),
    "VARCHAR": DataType.string(),
    "BOOLEAN": DataType.bool(),
    "DOUBLE": DataType.float64(),
}
# Columns that hold our own words, never a site's. A secret that is one of them must not garble it.
_OWN_WORDS = frozenset(
    "usage element region kind artifact scope format attribute failure unrequested state form via "
    "body_hash content_hash structure_hash".split()
)
_REFERENCES = frozenset(("url", "written", "loc", "folder"))


class Loader:
    """It takes rows from the start, and needs `connect` only before it first writes."""

    def __init__(self, redactor: Redactor | None = None) -> None:
        self._redactor = redactor or Redactor()
        self._rows: dict[str, list[dict[str, object]]] = defaultdict(list)
        self._columns: dict[str, dict[str, list[object]]] = defaultdict(lambda: defaultdict(list))

    def connect(self, connection: "DuckDBPyConnection", schema: str) -> Self:
        self._connection, self._schema = connection, schema
        return self

    def add(self, table: str, /, **row: object) -> None:
        """Adds one row. A column that it leaves out is NULL."""
        rows = self._rows[table]
        rows.append(row)
        if len(rows) >= _BATCH_OF_DICTS:
            self._insert_rows(table)

    def extend(self, table: str, /, **columns: Iterable[object]) -> None:
        """Adds many rows, given as columns."""
        held = self._columns[table]
        for name, values in columns.items():
            held[name].extend(values)
        if len(held[name]) >= _BATCH_ROWS:
            self._insert(table, self._columns.pop(table))

    def flush(self) -> None:
        for table in list(self._rows):
            self._insert_rows(table)
        for table in list(self._columns):
            self._insert(table, self._columns.pop(table))

    def insert_one(self, table: str, /, **row: object) -> None:
        """Writes one row at once. Its values may be of any type, and are not redacted."""
        values = ", ".join(f"${name} AS {name}" for name in row)
        self._connection.execute(f"INSERT INTO {self._schema}.{table} BY NAME SELECT {values}", row)

    def _insert_rows(self, table: str) -> None:
        rows = self._rows.pop(table)
        self._insert(table, {name: [row.get(name) for row in rows] for name in set[str]().union(*rows)})

    def _insert(self, table: str, columns: dict[str, list[Any]]) -> None:
        if not any(columns.values()):
            return
        relation = self._connection.table(f"{self._schema}.{table}")
        types = dict(zip(relation.columns, map(str, relation.types), strict=True))
        arrays = [self._array(name, column, types[name]) for name, column in columns.items()]
        self._connection.register("batch", Table.from_arrays(arrays, names=list(columns)))
        # Link text is cut only now, so that no cut can hide the start of a secret from redaction.
        cut = f"REPLACE (left(text, {limits.LINK_TEXT_LENGTH}) AS text)" if table == "links" else ""
        self._connection.execute(f"INSERT INTO {self._schema}.{table} BY NAME SELECT * {cut} FROM batch")
        self._connection.unregister("batch")

    def _array(self, name: str, column: list[Any], kind: str) -> Array:
        # Hardly a column holds a secret, and one look at all of it says so.
        if (
            kind == "VARCHAR"
            and name not in _OWN_WORDS
            and self._redactor.may_change("\n".join(filter(None, column)))
        ):
            redact, may_change = self._redaction_of(name), self._redactor.may_change
            column = [redact(value) if value and may_change(value) else value for value in column]
        return Array(column, _ARROW_TYPES[kind])

    def _redaction_of(self, column: str) -> Callable[[str], str]:
        if column == "block":
            return self._redactor.json
        return self._redactor.reference if column in _REFERENCES else self._redactor.text
