"""Reads tables as tools export them: text with any separator, an xlsx workbook, or a ZIP archive of those."""

import csv
import gzip
import io
import re
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

lazy import openpyxl

from crawlcontract.model import limits
from crawlcontract.model.decoding import decoded
from crawlcontract.model.errors import InputError

GZIP, ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
_LINES_SAMPLED = 500  # to choose the separator
_XML_PER_BYTE = 10  # a workbook's XML is this much longer than the same table as text


class TableRow(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str | None  # within its workbook or archive
    rows: list[TableRow]
    is_aligned: bool = True  # False where only white space parts the cells, so an absent one leaves no gap


IsData = Callable[[list[str]], bool]  # tells the cells of a row of data from a title or a header


def first_bytes(path: Path, count: int) -> bytes:
    """Of a file that may be gzipped."""
    try:
        with path.open("rb") as file:
            return (gzip.open(file) if file.peek().startswith(GZIP) else file).read(count)
    except gzip.BadGzipFile, EOFError, zlib.error:
        raise InputError(f"{path} is a damaged gzip file. Get it again.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def read_sheets(path: Path, is_data: IsData) -> list[Sheet]:
    body = first_bytes(path, limits.BODY_BYTES + 1)
    if len(body) > limits.BODY_BYTES:
        raise InputError(f"{path} is larger than 50 MB. Split it, and pass each part.")
    if body.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path} is an old or an encrypted workbook. Save it as xlsx, or as CSV.")
    if not body.startswith(ZIP):
        return [_text_sheet(str(path), body, is_data)]
    try:
        return list(_packed_sheets(path, body, is_data))
    except InputError:
        raise
    except Exception as error:  # zipfile and openpyxl have a dozen kinds
        raise InputError(f"{path} is a damaged workbook or archive ({error}). Save it as CSV.") from None


def _packed_sheets(path: Path, body: bytes, is_data: IsData) -> Iterator[Sheet]:
    with zipfile.ZipFile(io.BytesIO(body)) as archive:
        if "[Content_Types].xml" in archive.namelist():
            yield from _workbook_sheets(path, body)
            return
        members = [
            member
            for member in archive.infolist()
            if member.filename.lower().endswith(_TABLE_SUFFIXES)
            and not member.filename.startswith("__MACOSX/")
        ]
        if not members:
            raise InputError(f"{path} holds no CSV or xlsx file. Save its table as CSV.")
        _require_small(path, members, limits.BODY_BYTES)
        for member in members:
            if member.filename.lower().endswith(".xlsx"):
                yield from _workbook_sheets(path, archive.read(member))
            else:
                sheet = _text_sheet(f"{member.filename} in {path}", archive.read(member), is_data)
                yield sheet._replace(name=member.filename)


def _require_small(path: Path, members: list[zipfile.ZipInfo], limit: int) -> None:
    if sum(member.file_size for member in members) > limit:
        raise InputError(f"{path} holds tables of over 50 MB. Split it, and pass each part.")


def _workbook_sheets(path: Path, body: bytes) -> Iterator[Sheet]:
    with zipfile.ZipFile(io.BytesIO(body)) as archive:
        _require_small(path, archive.infolist(), _XML_PER_BYTE * limits.BODY_BYTES)
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not wanted
        for sheet in openpyxl.load_workbook(io.BytesIO(body), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some tools state them wrongly
            texts = (list(map(_cell_text, values)) for values in sheet.iter_rows(values_only=True))
            yield Sheet(
                sheet.title, [TableRow(line, cells) for line, cells in enumerate(texts, 1) if any(cells)]
            )


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}".removesuffix(".00")  # three decimals would read as thousands
    return "" if value is None else str(value).strip()


def _text_sheet(name: str, body: bytes, is_data: IsData) -> Sheet:
    if "\0" in (text := decoded(body)):
        raise InputError(f"{name} is not text, or is UTF-16 without a byte order mark. Save it as UTF-8.")
    lines = (line for line in io.StringIO(text) if not line.startswith(("# ", "\n")))
    separator = _separator(name, "".join(islice(lines, _LINES_SAMPLED)), is_data)
    rows = _rows(name, text, separator)
    # Only a file whose rows differ in width needs more than its start to tell.
    is_ragged = len({len(row.cells) for row in rows if is_data(row.cells)}) != 1
    if is_ragged and (better := _separator(name, text, is_data)) != separator:
        separator, rows = better, _rows(name, text, better)
    if separator == " ":
        return Sheet(None, rows, is_aligned=False)
    for row in rows:
        if _has_swallowed_rows(row.cells, is_data):
            raise InputError(
                f'{name}:{row.line} opens a quote (") that runs over the next rows. Close or remove it.'
            )
    return Sheet(None, rows)


def _separator(name: str, sample: str, is_data: IsData) -> str:
    """A NUL, which no text has, for a plain list."""
    readings = {separator: _rows(name, sample, separator) for separator in "\t;,"}
    tables = [separator for separator, rows in readings.items() if _is_table(rows, is_data)]
    best = max(tables, key=lambda separator: _evenness(readings[separator]), default=None)
    if best in (None, "\t"):  # people line columns up with any run of tabs and spaces
        spaced = _rows(name, sample, " ")
        if _is_table(spaced, is_data) and (best is None or _is_ragged(readings["\t"], spaced, is_data)):
            return " "
    return best or "\0"


def _rows(name: str, text: str, separator: str) -> list[TableRow]:
    text = text.replace("\t", " ") if separator == " " else text
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cells):
                rows.append(TableRow(line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}:{line} cannot be read: {error}.") from None
    return rows


def _is_table(rows: list[TableRow], is_data: IsData) -> bool:
    """In a plain list, a comma or a space is only part of some URL, and no header has it."""
    rows = _uncommented(rows)
    widths = [len(row.cells) for row in rows if is_data(row.cells)]
    has_header = any(len(row.cells) > 1 and not is_data(row.cells) for row in rows[:10])
    return bool(widths) and (min(widths) > 1 or (has_header and 2 * widths.count(1) < len(widths)))


def _evenness(rows: list[TableRow]) -> tuple[int, int]:
    """The right separator gives the header and the rows one width."""
    [(width, count)] = Counter(len(row.cells) for row in _uncommented(rows)).most_common(1)
    return count, width


def _is_ragged(tabbed: list[TableRow], spaced: list[TableRow], is_data: IsData) -> bool:
    """Whether its rows of data come out more even when spaces part cells too."""
    by_tabs, by_spaces = ([row for row in rows if is_data(row.cells)] for rows in (tabbed, spaced))
    return _evenness(by_spaces)[0] > _evenness(by_tabs)[0]


def _uncommented(rows: list[TableRow]) -> list[TableRow]:
    return [row for row in rows if not row.cells[0].startswith("#")] or rows


def _has_swallowed_rows(cells: list[str], is_data: IsData) -> bool:
    inner = (re.split("[\t;,]", line) for cell in cells for line in cell.split("\n")[1:])
    return any(is_data(row) and len(row) >= len(cells) for row in inner)
