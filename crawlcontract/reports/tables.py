"""The rows of a query as a table, CSV, JSON or Markdown, written as they arrive."""

import os
import re
import stat
import sys
from collections.abc import Callable
from itertools import chain, islice
from typing import TextIO

lazy from rich.cells import cell_len

from crawlcontract.model.display import printable, printable_lines
from crawlcontract.reports.data import to_json
from crawlcontract.reports.markdown import escaped
from crawlcontract.snapshot.reader import Result

_ROWS_MEASURED = 1_000
_WIDEST_PADDING = 80
# A spreadsheet runs a cell that starts like a formula, and may split cells at a semicolon even within quotes.
FORMULA = re.compile(r'^(?= *[-=+@\t\r\n])|[;\t\r\n](?=[ "]*[=+@]|-)')


def cell_text(value: object) -> str:
    if isinstance(value, bool | list | tuple | dict):
        return to_json(value, indent=0)
    return "" if value is None else str(value)


def write_table(result: Result, out: TextIO) -> None:
    rows = ([printable(cell_text(value)) for value in row] for row in chain([result.columns], result.rows))
    first = list(islice(rows, _ROWS_MEASURED))
    widths = [min(max(map(cell_len, column)), _WIDEST_PADDING) for column in zip(*first, strict=True)]
    for row in chain(first[:1], [["-" * width for width in widths]], first[1:], rows):
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        out.write("  ".join(cells).rstrip() + "\n")


def write_csv(result: Result, out: TextIO) -> None:
    is_watched = out is sys.stdout and _is_stdout_watched()

    def cell(value: object) -> str:
        text = cell_text(value)
        if isinstance(value, str):
            text = FORMULA.sub(r"\g<0>'", text)
        text = printable_lines(text) if is_watched else text
        return '"' + text.replace('"', '""') + '"' if re.search('[",;\t\r\n]', text) else text

    for row in chain([result.columns], result.rows):
        out.write((",".join(map(cell, row)) or '""') + "\r\n")


def csv_for_stdout(text: str) -> str:
    return "\r\n".join(map(printable_lines, text.split("\r\n"))) if _is_stdout_watched() else text


def _is_stdout_watched() -> bool:
    """It is a terminal or a log."""
    return not stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)


def write_json(result: Result, out: TextIO) -> None:
    names: list[str] = []
    for name in result.columns:  # two columns may share a name, and two keys may not
        while name in names:
            name += "_"
        names.append(name)
    out.write("[")
    for number, row in enumerate(result.rows):
        out.write((",\n" if number else "\n") + to_json(dict(zip(names, row, strict=True)), indent=0))
    out.write("\n]\n")


def write_markdown(result: Result, out: TextIO) -> None:
    for row in chain([result.columns, ["---"] * len(result.columns)], result.rows):
        out.write("| " + " | ".join(escaped(cell_text(value)) for value in row) + " |\n")


WRITERS: dict[str, Callable[[Result, TextIO], None]] = {
    "table": write_table,
    "csv": write_csv,
    "json": write_json,
    "markdown": write_markdown,
}
