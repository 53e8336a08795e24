"""Tells which columns of an export hold its clicks, impressions and views."""

import re

from crawlcontract.config.tables import TableRow
from crawlcontract.config.url_table import CLICKS, IMPRESSIONS, VISITS, UrlTable, number

_ROWS_SAMPLED = 200
_ANOTHER_MEASURE = re.compile(r"\b(ads?|per|rate|engaged)\b", re.I)  # as in `Views per user`


def measure_columns(table: UrlTable) -> dict[str, int]:
    """By their names, or else by their places. Of two periods the first counts, which is the later one."""
    sample = table.rows[:_ROWS_SAMPLED]
    names = {index: table.header.cell(index) for index in table.columns if _holds_counts(sample, index)}
    clicks, impressions, views = (_named(names, words) for words in (CLICKS, IMPRESSIONS, VISITS))
    first = table.address_columns[0] + 1
    if table.sheet.rows[0].cells[0].startswith("# --"):  # Analytics
        is_english = "page" in table.header.cell(first - 1).lower()
        if (clicks, impressions, views) == (None, None, None) and first in names and not is_english:
            views = first
    elif views in (None, impressions) and clicks in (None, first):
        clicks, impressions = _by_click_rate(sample, first) or (clicks, impressions)
    # Some languages have one word for both.
    if views == impressions and clicks is None:
        impressions = None
    elif views == impressions:
        views = None
    found = {"clicks": clicks, "impressions": impressions, "views": views}
    return {measure: index for measure, index in found.items() if index is not None}


def count(cell: str) -> int | None:
    value = number(cell)
    return int(value) if value is not None and value.is_integer() else None


def _holds_counts(rows: list[TableRow], column: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column))]
    return 2 * sum(count(cell) is not None for cell in cells) > len(cells)


def _named(names: dict[int, str], words: re.Pattern[str]) -> int | None:
    """A name of one word wins, as `Sitzungen` does over `Sitzungen mit Interaktionen`."""
    fitting = [
        index for index, name in names.items() if words.search(name) and not _ANOTHER_MEASURE.search(name)
    ]
    return min(fitting, key=lambda index: " " in names[index], default=None)


def _by_click_rate(rows: list[TableRow], clicks: int) -> tuple[int, int] | None:
    """Search Console's columns in any language: clicks, impressions, and one over the other."""
    for periods in (1, 2):
        impressions, rate = clicks + periods, clicks + 2 * periods
        fitting = sum(_is_rate(row.cell(clicks), row.cell(impressions), row.cell(rate)) for row in rows)
        if fitting > 0.8 * len(rows):
            return clicks, impressions
    return None


def _is_rate(clicks: str, impressions: str, rate: str) -> bool:
    part, whole, stated = count(clicks), count(impressions), number(rate.replace("%", "").strip())
    if part is None or whole is None or stated is None:
        return False
    return part <= whole and abs(part / (whole or 1) - stated / (100 if "%" in rate else 1)) < 0.006
