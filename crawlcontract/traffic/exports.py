"""Reads the clicks, impressions and visits of a Search Console or Analytics export."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from crawlcontract.config.tables import Sheet, TableRow, read_sheets
from crawlcontract.config.url_table import (
    CLICKS,
    IMPRESSIONS,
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

_ROWS_SAMPLED = 200  # to tell what a column holds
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


def read_export(path: Path) -> Export:
    export, has_urls = Export(), False
    for sheet in read_sheets(path, has_address):
        tables = [table for part in _parts(sheet) if (table := UrlTable(part)).address_columns]
        has_urls = has_urls or bool(tables)
        measured = [(table, columns) for table in tables if (columns := _measure_columns(table))]
        for table, columns in measured[:1]:
            _add_rows(export, table, columns)
        # Analytics repeats the table for each period or audience that is compared.
        for table, _ in measured[1:]:
            export.left_out["repeated"] += len(table.rows)
    if export.rows or export.left_out:
        return export
    if has_urls:
        raise InputError(
            f"{path} is no access log, and has no column of whole numbers that is named like Clicks, "
            "Impressions, Views or Sessions. If it has those counts, give their columns these names."
        )
    raise InputError(
        f"{path} is neither an export with rows of URLs or paths, nor an access log in the combined, "
        "Caddy, CloudFront or Cloudflare format."
    )


def _parts(sheet: Sheet) -> Iterator[Sheet]:
    """Analytics writes several tables into one file, each under a block of comments."""
    comments = [is_comment(row.cells) for row in sheet.rows]
    starts = [
        index
        for index in range(1, len(comments))
        if comments[index]
        and not comments[index - 1]
        and _is_heading(sheet.rows[index : index + _ROWS_SAMPLED])
    ]
    for start, end in pairwise([0, *starts, len(comments)]):
        yield sheet._replace(rows=sheet.rows[start:end])


def _is_heading(rows: list[TableRow]) -> bool:
    """Whether a header follows these comments, and not just a further row."""
    cells = next((row.cells for row in rows if not is_comment(row.cells)), [])
    return all(number(cell) is None for cell in cells)


def _measure_columns(table: UrlTable) -> dict[str, int]:
    """Of two periods the first counts, which is the later one."""
    sample = table.rows[:_ROWS_SAMPLED]
    counts = [
        index
        for index in table.columns
        if 2 * sum(_count(row.cell(index)) is not None for row in sample)
        > sum(bool(row.cell(index)) for row in sample)
    ]

    def named(words: re.Pattern[str]) -> int | None:
        return next((index for index in counts if words.search(table.header.cell(index))), None)

    found = _by_click_rate(table, sample)
    if (clicks := named(CLICKS)) is not None:
        found = (found if found.get("clicks") == clicks else {}) | {"clicks": clicks}
    impressions, views = named(IMPRESSIONS), named(VISITS)
    if impressions is not None and (found or impressions != views):
        found["impressions"] = impressions
    if views is not None and views != found.get("impressions"):
        found["views"] = views
    # In any language, Analytics starts with such a line, and its reports with the views or the sessions.
    first = table.address_columns[0] + 1
    if not found and table.sheet.rows[0].cells[0].startswith("# --") and first in counts:
        found["views"] = first
    return found


def _by_click_rate(table: UrlTable, sample: list[TableRow]) -> dict[str, int]:
    """Search Console's columns in any language: clicks, impressions, and one over the other."""
    for periods in (1, 2):
        clicks, impressions, rate = (table.address_columns[0] + 1 + step * periods for step in range(3))
        if 10 * sum(_is_rate(*map(row.cell, (clicks, impressions, rate))) for row in sample) > 8 * len(
            sample
        ):
            return {"clicks": clicks, "impressions": impressions}
    return {}


def _is_rate(clicks: str, impressions: str, rate: str) -> bool:
    part, whole, stated = _count(clicks), _count(impressions), number(rate.replace("%", "").strip())
    if part is None or whole is None or stated is None:
        return False
    return part <= whole and abs(part / (whole or 1) - stated / (100 if "%" in rate else 1)) < 0.006


def _add_rows(export: Export, table: UrlTable, columns: dict[str, int]) -> None:
    [(width, _)] = Counter(len(row.cells) for row in table.rows).most_common(1)
    for row in table.rows:
        address = row.cell(table.address_columns[0])
        counts = {name: _count(row.cell(index) or "0") for name, index in columns.items()}
        if not is_address(address):
            export.left_out["no_url"] += 1
        # A further cell shifts the others, as an unquoted 1,200 does.
        elif None in counts.values() or any(row.cells[width:]):
            export.left_out["unreadable"] += 1
            export.first_unreadable_line = export.first_unreadable_line or row.line
        else:
            host, target = _host_and_target(address)
            export.rows.append(ExportRow(host or row.cell(table.named("hostname")) or None, target, **counts))


def _host_and_target(address: str) -> tuple[str | None, str]:
    address = with_scheme(address)
    has_host = urls.is_http(address.lower())
    url = urls.resolve(address if has_host else f"{_ANY_ORIGIN}/{address.removeprefix('/')}") or ""
    return urls.hostname(url) if has_host else None, urls.split_origin(url)[1]


def _count(cell: str) -> int | None:
    value = number(cell)
    return int(value) if value is not None and value.is_integer() else None
