"""One document's rows of one table, as a JSON object with an array for each column.

A worker packs them in one call and DuckDB unpacks them, so that the recording process never touches a row.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from crawlcontract.model import limits

pack = msgspec.json.encode


def unpack(packed: bytes) -> dict[str, list[Any]]:
    return msgspec.json.decode(packed, type=dict[str, list[Any]])


def pack_columns(columns: Mapping[str, Sequence[Any]]) -> bytes:
    """A column of nothing but None is left out, and unpacks as NULL."""
    return pack({name: column for name, column in columns.items() if column.count(None) < len(column)})


def unpacking_query(table: str, types: Mapping[str, str]) -> str:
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
