"""Loads rows into tables in Arrow batches, so that memory never holds the site."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Self

from arro3.core import Array, DataType, Table
lazy from duckdb import DuckDBPyConnection

from crawlcontract.model import limits
from crawlcontract.model.packing import pack, unpack
from crawlcontract.model.redaction import Redactor

_BATCH_ROWS = 20_000
_BATCH_BYTES = 12_000_000
_ARROW_TYPES = {
    "INTEGER": DataType.int32(),
    "BIGINT": DataType.int64(),
    "VARCHAR": DataType.string(),
    "BOOLEAN": DataType.bool(),
    "TIMESTAMP": DataType.string(),  # which DuckDB casts
    "DOUBLE": DataType.float64(),
}
# Columns that hold our own words, never a site's. A secret that is one of them must not garble it.
_OWN_WORDS = frozenset(
    "usage element region kind artifact scope format attribute failure unrequested state form via "
    "body_hash content_hash structure_hash own_hash phrase_hashes".split()
)
_REFERENCES = frozenset(("url", "written", "loc", "folder", "counterpart"))


class _Packed(NamedTuple):
    document_id: int
    target_ids: list[int | None]
    packed: str


class Loader:
    """It takes rows from the start, and needs `connect` only before it first writes."""

    def __init__(self, redactor: Redactor | None = None) -> None:
        self._redactor = redactor or Redactor()
        self._rows: dict[str, list[dict[str, object]]] = defaultdict(list)
        self._packed: dict[str, list[_Packed]] = defaultdict(list)
        self._packed_bytes: dict[str, int] = defaultdict(int)

    def connect(self, connection: DuckDBPyConnection, schema: str) -> Self:
        self._connection, self._schema = connection, schema
        return self

    def add(self, table: str, /, **row: object) -> None:
        """Adds one row. A column that it leaves out is NULL."""
        rows = self._rows[table]
        rows.append(row)
        if len(rows) >= _BATCH_ROWS:
            self._insert_rows(table)

    def add_packed(self, table: str, document_id: int, packed: bytes, target_ids: list[int | None]) -> None:
        text = packed.decode()
        if self._redactor.may_change(text):
            text = pack(
                {name: self._redacted(name, column) for name, column in unpack(packed).items()}
            ).decode()
        self._packed[table].append(_Packed(document_id, target_ids, text))
        self._packed_bytes[table] += len(text)
        if self._packed_bytes[table] >= _BATCH_BYTES:
            self._insert_packed(table)

    def flush(self) -> None:
        for table in list(self._rows):
            self._insert_rows(table)
        for table in list(self._packed):
            self._insert_packed(table)

    def insert_one(self, table: str, /, **row: object) -> None:
        """Writes one row at once. Its values may be of any type, and the caller redacts them."""
        values = ", ".join(f"${name} AS {name}" for name in row)
        self._connection.execute(f"INSERT INTO {self._schema}.{table} BY NAME SELECT {values}", row)

    def _insert_rows(self, table: str) -> None:
        rows, types = self._rows.pop(table), self._types(table)
        columns = {name: [row.get(name) for row in rows] for name in set[str]().union(*rows)}
        for name, column in columns.items():
            # Hardly a column holds a secret, and one look at all of it says so.
            if types[name] == "VARCHAR" and self._redactor.may_change("\n".join(filter(None, column))):  # type: ignore[arg-type]
                columns[name] = self._redacted(name, column)
        arrays = {name: Array(column, _ARROW_TYPES[types[name]]) for name, column in columns.items()}
        self._insert(table, arrays, "FROM batch")

    def _insert_packed(self, table: str) -> None:
        document_ids, target_ids, packed = zip(*self._packed.pop(table), strict=True)
        del self._packed_bytes[table]
        arrays = {
            "document_id": Array(document_ids, DataType.int32()),
            "target_ids": Array(list(map(pack, target_ids)), DataType.binary()),
            "packed": Array(packed, DataType.string()),
        }
        self._insert(table, arrays, _unpacking_query(table, self._types(table)))

    def _types(self, table: str) -> dict[str, str]:
        relation = self._connection.table(f"{self._schema}.{table}")
        return dict(zip(relation.columns, map(str, relation.types), strict=True))

    def _insert(self, table: str, arrays: dict[str, Array], query: str) -> None:
        self._connection.register("batch", Table.from_arrays(list(arrays.values()), names=list(arrays)))
        self._connection.execute(f"INSERT INTO {self._schema}.{table} BY NAME {query}")
        self._connection.unregister("batch")

    def _redacted(self, name: str, column: list[Any]) -> list[Any]:
        if name in _OWN_WORDS:
            return column
        redact, may_change = self._redaction_of(name), self._redactor.may_change
        return [redact(value) if isinstance(value, str) and may_change(value) else value for value in column]

    def _redaction_of(self, column: str) -> Callable[[str], str]:
        if column == "block":
            return self._redactor.json
        return self._redactor.reference if column in _REFERENCES else self._redactor.text


def _unpacking_query(table: str, types: Mapping[str, str]) -> str:
    """Selects the rows of `batch`, which has a `document_id`, `target_ids` and `packed` for each document."""
    names = [name for name in types if name not in ("document_id", "position")]
    columns = {name: f"unnest(c.{name})" for name in names}
    if "position" in types:
        columns["position"] = f"unnest(range(greatest({', '.join(f'len(c.{name})' for name in names)})))"
    if table == "links":
        # A packed target is an index into the document's own list of them.
        target_ids = """from_json(decode(target_ids), '["INTEGER"]')"""
        columns["target_id"] = (
            f"unnest(list_select({target_ids}, list_transform(c.target_id, lambda i: i + 1)))"
        )
        # Link text is cut only now, so that no cut can hide the start of a secret from redaction.
        columns["text"] = f"left(unnest(c.text), {limits.LINK_TEXT_LENGTH})"
    structure = json.dumps({name: [types[name]] for name in names})
    selected = ", ".join(f"{value} AS {name}" for name, value in columns.items())
    return f"SELECT document_id, {selected} FROM (SELECT *, from_json(packed, '{structure}') AS c FROM batch)"
