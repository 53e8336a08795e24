"""Reads the clicks, impressions and visits of a Search Console or Analytics export."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from crawlcontract.config.tables import Sheet, TableRow, read_sheets
from crawlcontract.config.url_table import (
    VISITS,
    UrlTable,
    has_address,
    is_address,
    is_comment,
    number,
    with_scheme,
)
from crawlcontract.model import urls
from crawlcontract.model.errors import InputError
from crawlcontract.traffic.columns import count, measure_columns

_ANY_ORIGIN = "https://example.com"


class ExportRow(NamedTuple):
    host: str | None
    target: str  # the path and the query
    clicks: int | None = None
    impressions: int | None = None
    views: int | None = None  # or sessions


@dataclass
class Export:
    rows: list[ExportRow] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)  # rows, by the reason
    first_unreadable_line: int | None = None
    guessed_column: str | None = None  # whose name does not say that it holds visits


def read_export(path: Path) -> Export:
    export, has_urls = Export(), False
    for sheet in read_sheets(path, has_address):
        tables = [table for part in _parts(sheet) if (table := UrlTable(part)).address_columns]
        has_urls = has_urls or bool(tables)
        measured = [(table, columns) for table in tables if (columns := measure_columns(table))]
        for table, columns in measured[:1]:
            _add_rows(export, table, columns)
            if "views" in columns and not VISITS.search(name := table.header.cell(columns["views"])):
                export.guessed_column = name
        # Analytics repeats the table for each period or audience that is compared.
        for table, _ in measured[1:]:
            export.left_out["repeated"] += len(table.rows)
    if export.rows or export.left_out:
        return export
    if has_urls:
        raise InputError(
            f"{path} has no column of whole numbers that is named like Clicks, Impressions, Views or "
            "Sessions. If it is an export with those counts, give their columns these names."
        )
    raise InputError(f"{path} is no export with rows of URLs or paths.")


def _parts(sheet: Sheet) -> Iterator[Sheet]:
    """Analytics writes several tables into one file, parted by comments or an empty line."""
    rows = sheet.rows
    starts = [
        index
        for index, (before, row) in enumerate(pairwise(rows), 1)
        if (is_comment(row.cells) or row.line > before.line + 1)
        and _is_data(before)
        and not _is_data(_first_uncommented(rows, index))
    ]
    for start, end in pairwise([0, *starts, len(rows)]):
        yield sheet._replace(rows=rows[start:end])


def _is_data(row: TableRow) -> bool:
    return not is_comment(row.cells) and any(number(cell) is not None for cell in row.cells)


def _first_uncommented(rows: list[TableRow], start: int) -> TableRow:
    following = (rows[index] for index in range(start, len(rows)))
    return next((row for row in following if not is_comment(row.cells)), rows[start])


def _add_rows(export: Export, table: UrlTable, columns: dict[str, int]) -> None:
    [(width, _)] = Counter(len(row.cells) for row in table.rows).most_common(1)
    for row in table.rows:
        address = row.cell(table.address_columns[0])
        counts = {name: count(row.cell(index) or "0") for name, index in columns.items()}
        if not is_address(address):
            export.left_out["no_url"] += 1
        # A further cell shifts the others, as an unquoted 1,200 does.
        elif None in counts.values() or any(row.cells[width:]):
            export.left_out["unreadable"] += 1
            export.first_unreadable_line = export.first_unreadable_line or row.line
        else:
            host, target = _host_and_target(address)
            if not host and "." in row.cell(table.named("hostname")):
                host = row.cell(table.named("hostname"))
            export.rows.append(ExportRow(host, target, **counts))


def _host_and_target(address: str) -> tuple[str | None, str]:
    address = with_scheme(address)
    has_host = urls.is_http(address.lower())
    url = urls.resolve(address if has_host else f"{_ANY_ORIGIN}/{address.removeprefix('/')}") or ""
    return urls.hostname(url) if has_host else None, urls.split_origin(url)[1]
