"""Checks a user's table against its type, and names the key that is wrong."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from crawlcontract.model.errors import InputError, nearest


def _as_path(kind: type, value: object) -> Path:
    if not isinstance(value, str | Path):
        raise TypeError("Expected a path")
    return Path(value)


def convert[Checked](table: object, kind: type[Checked], origin: Path | str) -> Checked:
    try:
        return msgspec.convert(table, kind, dec_hook=_as_path)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$.")
    key = place.rstrip("`")
    if unknown := re.fullmatch("Object contains unknown field `(.*)`", problem, re.S):
        where = f" in `{key}`" if key else ""
        problem = f"unknown key `{unknown[1]}`{where}. {nearest(unknown[1], _choices(kind, key))}"
    elif invalid := re.fullmatch("Invalid enum value '(.*)'", problem, re.S):
        problem = f"`{key}` cannot be `{invalid[1]}`. {nearest(invalid[1], _choices(kind, key))}"
    elif missing := re.fullmatch("Object missing required field `(.*)`", problem):
        problem = f"{f'`{key}`' if key else 'it'} lacks the key `{missing[1]}`."
    else:
        problem = f"{f'`{key}`: ' if key else ''}{problem[0].lower()}{problem[1:]}."
    raise InputError(f"{origin}: {problem}")


def _choices(kind: type, key: str) -> list[str]:
    """The keys, or the values, that are valid at a place such as `exclusions[0]`."""
    infos: list[Any] = list(_inner(msgspec.inspect.type_info(kind)))
    for name in re.findall(r"\w+", re.sub(r"\[.*?\]", "", key)):
        fields = (field for info in infos for field in getattr(info, "fields", ()) if field.name == name)
        infos = [inner for field in fields for inner in _inner(field.type)]
    keys = [field.name for info in infos for field in getattr(info, "fields", ())]
    return keys + [value for info in infos for value in getattr(info, "values", ())]


def _inner(info: Any) -> Iterator[Any]:
    yield info
    held = [getattr(info, name) for name in ("type", "item_type", "value_type") if hasattr(info, name)]
    for inner in (*held, *getattr(info, "types", ())):
        yield from _inner(inner)
