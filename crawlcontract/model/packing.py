"""One document's rows of one table, as a JSON object with an array for each column.

A worker packs them in one call and DuckDB unpacks them, so that the recording process never touches a row.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

pack = msgspec.json.encode


def unpack(packed: bytes) -> dict[str, list[Any]]:
    return msgspec.json.decode(packed, type=dict[str, list[Any]])


def pack_columns(columns: Mapping[str, Sequence[Any]]) -> bytes:
    """A column of nothing but None is left out, and unpacks as NULL."""
    return pack({name: column for name, column in columns.items() if column.count(None) < len(column)})
