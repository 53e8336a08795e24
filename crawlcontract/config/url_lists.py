"""Reads lists of URLs and redirect maps. Columns are found by what they hold, and no row is dropped."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from crawlcontract.config.tables import Sheet, TableRow, read_sheets
from crawlcontract.config.url_table import (
    CLICKS,
    NAMES_URLS,
    VISITS,
    UrlTable,
    has_address,
    header_words,
    is_address,
    number,
)
from crawlcontract.model.display import shortened
from crawlcontract.model.errors import InputError

_PATTERN = re.compile(r"^\^|\$$|\*|\(\.|\\[.d]|/:[a-z]")
_CONDITION = re.compile(r"\w+=")  # of a line of _redirects
_STATUSES = {"permanent": 301, "temp": 302, "temporary": 302, "seeother": 303, "gone": 410} | {
    str(code): code for code in (200, 301, 302, 303, 307, 308, 401, 403, 404, 410, 451, 500, 503)
}
_NEW = header_words("new|to(?![a-z])|target|dest|after|neu|ziel|nach|nouve|cible|nuev")
_OLD = header_words("old|from|source|orig|legacy|previous|current|before|alt|quell|von|ancien|antig")
_STATUS = header_words("status|statut|code|http|response")


class ListedRow(NamedTuple):
    address: str
    line: int
    sheet: str | None
    skipped: str | None = None  # why it cannot be checked
    target: str | None = None  # in a redirect map
    status: int | None = None  # that a redirect map expects
    number: float | None = None  # such as clicks


def read_url_list(path: Path, is_ours: Callable[[str], bool]) -> list[ListedRow]:
    return _read(path, lambda table: table.as_list(is_ours))


def read_redirect_map(path: Path) -> list[ListedRow]:
    return _read(path, _Table.as_map)


def _read(path: Path, rows_of: Callable[[_Table], Iterator[ListedRow]]) -> list[ListedRow]:
    sheets = read_sheets(path, has_address)
    tables = [table for sheet in sheets if (table := _Table(path, sheet)).rows]
    # An export also has sheets of queries and filters, in which a cell may be a URL.
    lists = [table for table in tables if table.address_columns] or tables[:1]
    if not lists:
        raise InputError(f"{path} has no column of URLs, or of paths that start with a slash.")
    passed_over = [
        table.listed(row, "", "is on a sheet that has no column of URLs")
        for table in tables
        if table not in lists
        for row in table.rows
        if has_address(row.cells)
    ]
    return [row for table in lists for row in rows_of(table)] + passed_over


class _Table(UrlTable):
    def __init__(self, path: Path, sheet: Sheet) -> None:
        super().__init__(sheet)
        self._path = path

    def as_list(self, is_ours: Callable[[str], bool]) -> Iterator[ListedRow]:
        column = self._list_column(is_ours)
        for row in self.rows:
            address = row.cell(column)
            if not self.sheet.is_aligned and not is_address(address):
                address = next(filter(is_address, row.cells), address)
            yield self.listed(row, address, self._why_skipped(row, address))

    def as_map(self) -> Iterator[ListedRow]:
        if len(self.address_columns) != 2:
            raise self._ambiguous(self.address_columns, "two columns of URLs, the old and the new")
        first, second = self.address_columns
        is_reversed = _NEW.search(self.header.cell(first)) and _OLD.search(self.header.cell(second))
        for row in self.rows:
            pair = [row.cell(first), row.cell(second)]
            if not self.sheet.is_aligned:
                pair = [*filter(is_address, row.cells), "", ""][:2]
            address, target = reversed(pair) if is_reversed else pair
            status = next(filter(None, (_status(row.cell(index)) for index in self._status_columns)), None)
            if self.header.cells and (status or 301) // 100 != 3:
                status = None  # a sheet may note what the old URL returned
            skipped = self._why_skipped(row, address) or self._why_no_redirect(row, address, target, status)
            if not skipped and not is_address(target):
                raise InputError(
                    f"{self._path}:{row.line}: the target `{shortened(target, 80)}` is no URL or path."
                )
            yield self.listed(row, address, skipped)._replace(target=target or None, status=status)

    def listed(self, row: TableRow, address: str, skipped: str | None) -> ListedRow:
        count = number(row.cell(self._number_column))
        return ListedRow(address, row.line, self.sheet.name, skipped, number=count)

    def _why_skipped(self, row: TableRow, address: str) -> str | None:
        # WordPress Redirection has these two columns.
        if row.cell(self.named("status")) == "disabled":
            return "is disabled"
        if row.cell(self.named("regex")).lower() in ("1", "true", "yes"):
            return "is a pattern"
        return None if is_address(address) else "has neither a URL nor a path in its place"

    def _why_no_redirect(self, row: TableRow, address: str, target: str, status: int | None) -> str | None:
        if _PATTERN.search(address):
            return "is a pattern"
        if not self.sheet.is_aligned and any(map(_CONDITION.match, row.cells)):
            return "has a condition"
        return "names no redirect" if not target or (status or 301) // 100 != 3 else None

    def _list_column(self, is_ours: Callable[[str], bool]) -> int:
        """A few odd cells never hand the list to a later column, such as one of canonicals."""
        named = [index for index in self.columns if NAMES_URLS.fullmatch(self.header.cell(index))]
        ours = {
            index: sum(is_address(cell) and is_ours(cell) for cell in self.filled(index))
            for index in sorted({*self.address_columns, *named})
        }
        likely = [
            index
            for index, count in ours.items()
            if count and (index in named or 2 * count >= max(ours.values()))
        ] or self.address_columns
        if not likely:
            raise self._ambiguous([], "one")
        first, *later = likely
        rivals = [
            index
            for index in later
            if ours[index] >= 0.9 * ours[first]
            and self.filled(index) != self.filled(first)
            and (index in named or first not in named)
        ]
        if rivals and self.header.cell(first).lower() != "address":  # Screaming Frog's
            raise self._ambiguous(
                [first, *rivals], "one such column; a table of old and new URLs goes with --redirect-map"
            )
        return first

    @cached_property
    def _status_columns(self) -> list[int]:
        """Those that are named so, or in which each number is a status code."""

        def holds_statuses(index: int) -> bool:
            name, cells = self.header.cell(index), self.filled(index)
            others = (cell for cell in cells if number(cell) is not None and not _status(cell))
            return bool(_STATUS.search(name)) or not (_names_traffic(name) or any(others))

        return list(filter(holds_statuses, self.columns))

    @cached_property
    def _number_column(self) -> int | None:
        """That of the clicks, sessions or views, or else the first of other numbers."""
        numeric = [
            index
            for index in self.columns
            if 2 * sum(number(cell) is not None for cell in self.filled(index)) > len(self.rows)
            and index not in self._status_columns
        ]
        return min(numeric, key=lambda index: not _names_traffic(self.header.cell(index)), default=None)

    def _ambiguous(self, columns: list[int], wanted: str) -> InputError:
        names = ", ".join(f"`{self.header.cell(index) or f'column {index + 1}'}`" for index in columns)
        found = (
            f"has URLs in {names}"
            if names
            else "has no column that is mostly URLs, or paths that start with a slash"
        )
        sheet = f"{self.sheet.name} in " if self.sheet.name else ""
        return InputError(f"{sheet}{self._path} {found}. It needs exactly {wanted}.")


def _names_traffic(header: str) -> bool:
    return bool(CLICKS.search(header) or VISITS.search(header))


def _status(cell: str) -> int | None:
    """As in `301`, Netlify's `301!`, Apache's `permanent`, or `301 Moved Permanently`."""
    return _STATUSES.get(
        cell.lower().partition(" ")[0].removesuffix("!") if cell[:1].isdecimal() else cell.lower()
    )
