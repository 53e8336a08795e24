"""Reads lists of URLs and redirect maps. Columns are found by what they hold, and no row is dropped."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from crawlcontract.config.tables import Sheet, TableRow, read_sheets
from crawlcontract.model import urls
from crawlcontract.model.display import shortened
from crawlcontract.model.errors import InputError

_HOST_FIRST = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}/", re.I)
_ADDRESS = re.compile(
    rf"\^?/|https?://|{_HOST_FIRST.pattern}|[^\s,;:]+(?:/|\.html?|\.php|\.aspx?|\.pdf)$", re.I
)
# Such as blog/post. It counts only among other addresses, since text/html and a date look the same.
_RELATIVE_PATH = re.compile(r"[^\s:]+/\S*$")
_PATTERN = re.compile(r"^\^|\$$|\*|\(\.|\\[.d]|/:[a-z]")
_CONDITION = re.compile(r"\w+=")  # of a line of _redirects
_STATUSES = {"permanent": 301, "temp": 302, "temporary": 302, "seeother": 303, "gone": 410} | {
    str(code): code for code in (200, 301, 302, 303, 307, 308, 401, 403, 404, 410, 451, 500, 503)
}


def _header_words(words: str) -> re.Pattern[str]:
    return re.compile(f"(?<![a-z])(?:{words})", re.I)


_NEW = _header_words("new|to(?![a-z])|target|dest|after|neu|ziel|nach|nouve|cible|nuev")
_OLD = _header_words("old|from|source|orig|legacy|previous|current|before|alt|quell|von|ancien|antig")
_STATUS = _header_words("status|statut|code|http|response")
_VISITS = _header_words(
    "[ck]li[ck]|cliques|session|sitzungen|sesiones|(?:page)?views|(?:seiten)?aufrufe|vues|vistas|visit|hits|traffic"
    "|クリック|点击|клики"
)
_URL_WORD = (
    "address|adresse|ur[li]s?|pages?|seiten?|paths?|links?|loc|location|slug|old|new|from|to|source|target"
)
_NAMES_URLS = re.compile(rf"(?:(?:{_URL_WORD}|top|landing|full|redirect)[\W_]*)+", re.I)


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
    sheets = read_sheets(path, _has_address)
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
        if _has_address(row.cells)
    ]
    return [row for table in lists for row in rows_of(table)] + passed_over


class _Table:
    def __init__(self, path: Path, sheet: Sheet) -> None:
        self._path, self._sheet = path, sheet
        rows = [row for row in sheet.rows if not _is_comment(row.cells)]
        first = next((index for index, row in enumerate(rows) if _has_address(row.cells)), None)
        header = None if first is None else _header_among(rows[:first], rows[first])
        self._header = rows[header] if header is not None else TableRow(0, [])
        self.rows = [] if first is None else rows[0 if header is None else header + 1 :]
        self._columns = range(max((len(row.cells) for row in self.rows), default=0))

    def as_list(self, is_ours: Callable[[str], bool]) -> Iterator[ListedRow]:
        column = self._list_column(is_ours)
        for row in self.rows:
            address = row.cell(column)
            if not self._sheet.is_aligned and not _is_address(address):
                address = next(filter(_is_address, row.cells), address)
            yield self.listed(row, address, self._why_skipped(row, address))

    def as_map(self) -> Iterator[ListedRow]:
        if len(self.address_columns) != 2:
            raise self._ambiguous(self.address_columns, "two columns of URLs, the old and the new")
        first, second = self.address_columns
        is_reversed = _NEW.search(self._header.cell(first)) and _OLD.search(self._header.cell(second))
        for row in self.rows:
            pair = [row.cell(first), row.cell(second)]
            if not self._sheet.is_aligned:
                pair = [*filter(_is_address, row.cells), "", ""][:2]
            address, target = reversed(pair) if is_reversed else pair
            status = next(filter(None, (_status(row.cell(index)) for index in self._status_columns)), None)
            if self._header.cells and (status or 301) // 100 != 3:
                status = None  # a sheet may note what the old URL returned
            skipped = self._why_skipped(row, address) or self._why_no_redirect(row, address, target, status)
            if not skipped and not _is_address(target):
                raise InputError(
                    f"{self._path}:{row.line}: the target `{shortened(target, 80)}` is no URL or path."
                )
            yield self.listed(row, address, skipped)._replace(target=target or None, status=status)

    def listed(self, row: TableRow, address: str, skipped: str | None) -> ListedRow:
        number = _number(row.cell(self._number_column))
        return ListedRow(address, row.line, self._sheet.name, skipped, number=number)

    def _why_skipped(self, row: TableRow, address: str) -> str | None:
        # WordPress Redirection has these two columns.
        if row.cell(self._named("status")) == "disabled":
            return "is disabled"
        if row.cell(self._named("regex")).lower() in ("1", "true", "yes"):
            return "is a pattern"
        return None if _is_address(address) else "has neither a URL nor a path in its place"

    def _why_no_redirect(self, row: TableRow, address: str, target: str, status: int | None) -> str | None:
        if _PATTERN.search(address):
            return "is a pattern"
        if not self._sheet.is_aligned and any(map(_CONDITION.match, row.cells)):
            return "has a condition"
        return "names no redirect" if not target or (status or 301) // 100 != 3 else None

    def _named(self, name: str) -> int | None:
        return self._by_name.get(name)

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return {name.lower(): index for index, name in enumerate(self._header.cells)}

    def _filled(self, index: int) -> list[str]:
        return [cell for row in self.rows if (cell := row.cell(index))]

    @cached_property
    def address_columns(self) -> list[int]:
        def is_mostly_addresses(cells: list[str]) -> bool:
            return 2 * sum(bool(_ADDRESS.match(cell)) for cell in cells) >= max(len(cells), 1)

        columns = [index for index in self._columns if is_mostly_addresses(self._filled(index))]
        return columns if columns or len(self._columns) != 1 or self._sheet.name else [0]

    def _list_column(self, is_ours: Callable[[str], bool]) -> int:
        """A few odd cells never hand the list to a later column, such as one of canonicals."""
        named = [index for index in self._columns if _NAMES_URLS.fullmatch(self._header.cell(index))]
        ours = {
            index: sum(_is_address(cell) and is_ours(cell) for cell in self._filled(index))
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
            and self._filled(index) != self._filled(first)
            and (index in named or first not in named)
        ]
        if rivals and self._header.cell(first).lower() != "address":  # Screaming Frog's
            raise self._ambiguous(
                [first, *rivals], "one such column; a table of old and new URLs goes with --redirect-map"
            )
        return first

    @cached_property
    def _status_columns(self) -> list[int]:
        """Those that are named so, or in which each number is a status code."""

        def holds_statuses(index: int) -> bool:
            name, cells = self._header.cell(index), self._filled(index)
            others = (cell for cell in cells if _number(cell) is not None and not _status(cell))
            return bool(_STATUS.search(name)) or not (_VISITS.search(name) or any(others))

        return list(filter(holds_statuses, self._columns))

    @cached_property
    def _number_column(self) -> int | None:
        """That of the clicks, sessions or views, or else the first of other numbers."""
        numeric = [
            index
            for index in self._columns
            if 2 * sum(_number(cell) is not None for cell in self._filled(index)) > len(self.rows)
            and index not in self._status_columns
        ]
        return min(numeric, key=lambda index: not _VISITS.search(self._header.cell(index)), default=None)

    def _ambiguous(self, columns: list[int], wanted: str) -> InputError:
        names = ", ".join(f"`{self._header.cell(index) or f'column {index + 1}'}`" for index in columns)
        found = (
            f"has URLs in {names}"
            if names
            else "has no column that is mostly URLs, or paths that start with a slash"
        )
        sheet = f"{self._sheet.name} in " if self._sheet.name else ""
        return InputError(f"{sheet}{self._path} {found}. It needs exactly {wanted}.")


def _header_among(above: list[TableRow], first: TableRow) -> int | None:
    """Which of the rows above the first address names the columns. Titles stand before it, and data after."""
    column = next(index for index, cell in enumerate(first.cells) if _ADDRESS.match(cell))

    def is_header(row: TableRow) -> bool:
        cells = list(filter(None, row.cells))
        if any(_number(cell) is not None for cell in cells):
            return False
        is_slug = re.fullmatch(r"[a-z0-9_./-]+", row.cell(column))
        stands_over_number = any(row.cell(index) and _number(cell) for index, cell in enumerate(first.cells))
        is_caption = not is_slug and (len(cells) > 1 or re.search(r"[\s/]", row.cell(column)))
        return bool(_NAMES_URLS.fullmatch(row.cell(column)) or stands_over_number or is_caption)

    def fit(index: int) -> tuple[int, bool]:
        row = above[index]
        return sum(map(bool, row.cells[: len(first.cells)])), bool(_NAMES_URLS.fullmatch(row.cell(column)))

    return max((index for index, row in enumerate(above) if is_header(row)), key=fit, default=None)


def _is_comment(cells: list[str]) -> bool:
    """A row of data may start with a title such as "#1 tip", and a header with the column `#`."""
    is_title = re.match(r"#\w", cells[0]) and not _is_address(cells[0][1:]) and _has_address(cells[1:])
    is_header = cells[0] == "#" and any(map(_NAMES_URLS.fullmatch, cells[1:])) and not _has_address(cells)
    return cells[0].startswith("#") and not (is_title or is_header)


def with_scheme(address: str) -> str:
    return f"https://{address}" if _HOST_FIRST.match(address) else address


def _is_address(cell: str) -> bool:
    looks_so = _ADDRESS.match(cell) or _RELATIVE_PATH.match(cell)
    return bool(looks_so and urls.resolve(with_scheme(cell), "https://example.com/"))


def _has_address(cells: list[str]) -> bool:
    return any(map(_ADDRESS.match, cells))


def _status(cell: str) -> int | None:
    """As in `301`, Netlify's `301!`, Apache's `permanent`, or `301 Moved Permanently`."""
    return _STATUSES.get(
        cell.lower().partition(" ")[0].removesuffix("!") if cell[:1].isdecimal() else cell.lower()
    )


def _number(cell: str) -> float | None:
    plain = re.sub(r"[.,\s'](?=\d{3}(?!\d))", "", cell).replace(",", ".")
    return float(plain) if re.fullmatch(r"\d{1,15}(\.\d+)?", plain) else None
