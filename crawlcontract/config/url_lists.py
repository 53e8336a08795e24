"""Reads lists of URLs and redirect maps as tools export them. Columns are found by what they hold."""

import csv
import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from crawlcontract.model import limits
from crawlcontract.model.decoding import decoded
from crawlcontract.model.errors import InputError

_ADDRESS = re.compile(r"\^?/|https?://|(?:[a-z0-9-]+\.)+[a-z]{2,}/", re.I)
_PATTERN = re.compile(r"^\^|\$$|\*|\(\.|\\[.d]|/:[a-z]")
_SEPARATORS = "\t", ";", ",", " "
_NEW, _OLD = re.compile(r"\b(new|to|target|dest)", re.I), re.compile(r"\b(old|from|source)", re.I)


class ListedRow(NamedTuple):
    address: str
    target: str | None  # in a redirect map
    number: float | None  # the first of its row, such as clicks
    is_pattern: bool
    line: int


class _Table:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = _text_of(path)
        readings = [_rows(path, text, separator) for separator in _SEPARATORS]
        rows = next(filter(_is_table, readings), None) or _rows(path, text, "\0")
        start = next((index for index, (_, cells) in enumerate(rows) if _has_address(cells)), None)
        if start is None:
            raise InputError(f"{path} has no column of URLs, or of paths that start with a slash.")
        self.rows, self._header = rows[start:], rows[start - 1][1] if start else []
        self.width = max(len(cells) for _, cells in self.rows)

    def column(self, index: int) -> list[str]:
        return [cells[index] if index < len(cells) else "" for _, cells in self.rows]

    def name(self, index: int) -> str:
        return self._header[index] if index < len(self._header) else f"column {index + 1}"

    def count(self, index: int, test: Callable[[str], object]) -> int:
        return sum(1 for cell in self.column(index) if test(cell))

    def address_columns(self) -> list[int]:
        filled = {index: self.count(index, bool) for index in range(self.width)}
        return [
            index for index, count in filled.items() if 2 * self.count(index, _ADDRESS.match) >= max(count, 1)
        ]

    def ambiguous(self, columns: list[int], wanted: str) -> InputError:
        names = ", ".join(f"`{self.name(index)}`" for index in columns) or "no column"
        return InputError(f"{self.path} has URLs in {names}. Keep only {wanted}.")

    def listed(self, source: int, target: int | None = None) -> list[ListedRow]:
        columns = range(self.width)
        counted = next(
            (
                i
                for i in columns
                if 2 * self.count(i, lambda cell: _number(cell) is not None) > len(self.rows)
            ),
            None,
        )
        regex = next((i for i in columns if self.name(i).lower() == "regex"), None)
        cells = (
            self.column(self.width if index is None else index) for index in (source, target, counted, regex)
        )
        return [
            ListedRow(
                address,
                new or None,
                _number(number),
                flag.lower() in ("1", "true", "yes")
                or (target is not None and bool(_PATTERN.search(address))),
                line,
            )
            for (line, _), address, new, number, flag in zip(self.rows, *cells, strict=True)
            if _ADDRESS.match(address)
        ]


def read_url_list(path: Path, is_ours: Callable[[str], bool]) -> list[ListedRow]:
    table = _Table(path)
    columns = table.address_columns()
    ours = {
        index: table.count(index, lambda cell: _ADDRESS.match(cell) and is_ours(cell)) for index in columns
    }
    fullest = [index for index in columns if ours[index] > 0.9 * max(ours.values())] or columns
    named = [index for index in fullest if table.name(index).lower() == "address"]  # Screaming Frog's
    if not named and len({tuple(table.column(index)) for index in fullest}) != 1:
        raise table.ambiguous(fullest, "the column to check, or pass it with --redirect-map")
    return table.listed((named or fullest)[0])


def read_redirect_map(path: Path) -> list[ListedRow]:
    table = _Table(path)
    columns = table.address_columns()
    if len(columns) != 2:
        raise table.ambiguous(columns, "two columns of URLs, the old and the new")
    first, second = columns
    is_reversed = _NEW.search(table.name(first)) and _OLD.search(table.name(second))
    return table.listed(second, first) if is_reversed else table.listed(first, second)


def _text_of(path: Path) -> str:
    try:
        if path.stat().st_size > limits.BODY_BYTES:
            raise InputError(f"{path} is larger than 50 MB. Split it, and pass each part.")
        body = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if body.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path} is a workbook or an archive. Save its sheet of URLs as CSV.")
    return decoded(body)


def _rows(path: Path, text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cells) and not cells[0].startswith("#"):
                rows.append((line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}:{line} cannot be read: {error}.") from None
    return rows


def _has_address(cells: list[str]) -> bool:
    return any(map(_ADDRESS.match, cells))


def _is_table(rows: list[tuple[int, list[str]]]) -> bool:
    """In a plain list, a comma or a space is only part of some URL, and no header has it."""
    widths = [len(cells) for _, cells in rows if _has_address(cells)]
    has_header = any(len(cells) > 1 and not _has_address(cells) for _, cells in rows[:10])
    return bool(widths) and (min(widths) > 1 or (has_header and 2 * widths.count(1) < len(widths)))


def _number(cell: str) -> float | None:
    plain = re.sub(r"[.,\s'](?=\d{3}(?!\d))", "", cell).replace(",", ".")
    return float(plain) if re.fullmatch(r"\d{1,15}(\.\d+)?", plain) else None
