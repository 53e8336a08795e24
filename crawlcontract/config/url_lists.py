"""Reads lists of URLs and redirect maps as tools export them. Columns are found by what they hold."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from crawlcontract.model import limits, urls
from crawlcontract.model.decoding import decoded
from crawlcontract.model.display import shortened
from crawlcontract.model.errors import InputError

_HOST_FIRST = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}/", re.I)
_ADDRESS = re.compile(
    rf"\^?/|https?://|{_HOST_FIRST.pattern}|[^\s,;:]+(?:/|\.html?|\.php|\.aspx?|\.pdf)$", re.I
)
# Such as blog/post. It counts only among other addresses, since text/html and a date look the same.
_RELATIVE_PATH = re.compile(r"[^\s:]+/\S*$")
_PATTERN = re.compile(r"^\^|\$$|\*|\(\.|\\[.d]|/:[a-z]")
_NEW, _OLD = (
    re.compile(f"(?<![a-z])({words})", re.I)
    for words in ("new|to(?![a-z])|target|dest|after", "old|from|source|orig|legacy|previous|current|before")
)


class ListedRow(NamedTuple):
    address: str
    target: str | None  # in a redirect map
    number: float | None  # the first of its row, such as clicks
    is_plain: bool  # it is a URL or a path, and no pattern
    line: int


class _Table:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = _text_of(path)
        readings = [_rows(path, text, separator) for separator in "\t;,"]
        if not any(map(_is_table, readings)):
            readings = [_rows(path, text, " ")]
        rows = max(filter(_is_table, readings), key=_evenness, default=None) or _rows(path, text, "\0")
        start = next((index for index, (_, cells) in enumerate(rows) if _has_address(cells)), None)
        if start is None:
            raise InputError(f"{path} has no column of URLs, or of paths that start with a slash.")
        while start and _is_bare_path(rows[start - 1][1], rows[start][1]):
            start -= 1
        self.rows, self._header = rows[start:], rows[start - 1][1] if start else []
        for line, cells in self.rows:
            if _has_swallowed_rows(cells):
                raise InputError(
                    f'{path}:{line} opens a quote (") that runs over the next rows. Close or remove it.'
                )
        if "status" in self._header:  # WordPress Redirection's
            index = self._header.index("status")
            enabled = [row for row in self.rows if row[1][index : index + 1] != ["disabled"]]
            self.rows = enabled or self.rows[:1]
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
        names = ", ".join(f"`{self.name(index)}`" for index in columns)
        found = (
            f"has URLs in {names}"
            if names
            else "has no column that is mostly URLs, or paths that start with a slash"
        )
        return InputError(f"{self.path} {found}. It needs exactly {wanted}.")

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
        listed = []
        for (line, _), address, new, number, flag in zip(self.rows, *cells, strict=True):
            is_pattern = flag.lower() in ("1", "true", "yes") or (
                target is not None and _PATTERN.search(address)
            )
            is_plain = _is_address(address) and not is_pattern
            if is_plain and new and not _is_address(new):
                raise InputError(
                    f"{self.path}:{line}: the target `{shortened(new, 80)}` is neither a URL nor a path."
                )
            if address:
                listed.append(ListedRow(address, new or None, _number(number), is_plain, line))
        return listed


def read_url_list(path: Path, is_ours: Callable[[str], bool]) -> list[ListedRow]:
    table = _Table(path)
    columns = table.address_columns()
    ours = {index: table.count(index, lambda cell: _is_address(cell) and is_ours(cell)) for index in columns}
    fullest = [index for index in columns if ours[index] > 0.9 * max(ours.values())] or columns
    named = [index for index in fullest if table.name(index).lower() == "address"]  # Screaming Frog's
    if not named and len({tuple(table.column(index)) for index in fullest}) != 1:
        raise table.ambiguous(
            fullest, "one such column; a table of old and new URLs goes with --redirect-map"
        )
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
    if "\0" in (text := decoded(body)):
        raise InputError(f"{path} is not text, or is UTF-16 without a byte order mark. Save it as UTF-8.")
    return text


def _rows(path: Path, text: str, separator: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cells) and not _is_comment(cells):
                rows.append((line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}:{line} cannot be read: {error}.") from None
    return rows


def _is_comment(cells: list[str]) -> bool:
    """A row of data may start with a title such as "#1 tip"."""
    is_title = re.match(r"#\w", cells[0]) and not _is_address(cells[0][1:]) and _has_address(cells[1:])
    return cells[0].startswith("#") and not is_title


def _is_bare_path(cells: list[str], next_cells: list[str]) -> bool:
    """Whether a row above the first address holds one such as blog/post, and is no header."""
    pairs = zip(cells, next_cells, strict=False)
    return any(_is_address(cell) and not cell[0].isupper() and _is_address(below) for cell, below in pairs)


def _has_swallowed_rows(cells: list[str]) -> bool:
    inner = (re.split("[\t;,]", line) for cell in cells for line in cell.split("\n")[1:])
    return any(_has_address(row) and len(row) >= len(cells) for row in inner)


def with_scheme(address: str) -> str:
    return f"https://{address}" if _HOST_FIRST.match(address) else address


def _is_address(cell: str) -> bool:
    looks_so = _ADDRESS.match(cell) or _RELATIVE_PATH.match(cell)
    return bool(looks_so and urls.resolve(with_scheme(cell), "https://example.com/"))


def _evenness(rows: list[tuple[int, list[str]]]) -> tuple[int, int]:
    """The right separator gives the header and the rows one width."""
    [(width, count)] = Counter(len(cells) for _, cells in rows).most_common(1)
    return count, width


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
