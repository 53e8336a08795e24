"""The command that shows a site over time."""

from collections.abc import Iterator
from pathlib import Path

import click

from crawlcontract.cli import options
from crawlcontract.cli.files import format_by_extension, refuse_inputs, writing
lazy from crawlcontract import api
lazy from crawlcontract.reports.tables import WRITERS
lazy from crawlcontract.snapshot.reader import Result, Row

_COUNTS = "pages", "indexable", "median_words", "errors", "warnings"


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.PATH)
@click.option("--url", metavar="URL", help="Show when and how this URL or path changed.")
@options.table_format
@options.flags("output")
def history(paths: tuple[Path, ...], url: str | None, format: str | None, output: Path | None) -> None:
    """Show the trend of a site, by scan and segment.

    Each PATH is a snapshot, or a folder of snapshots.
    """
    refuse_inputs(output, paths)
    format = format or format_by_extension(output, options.TABLE_FORMATS)
    rows = api.history(paths, url=url)
    if url is None and format in ("table", "markdown"):
        rows = list(_for_people(rows))
    with writing(output) as out:
        WRITERS[format](Result(list(rows[0]), (tuple(row.values()) for row in rows)), out)


def _for_people(trend: list[Row]) -> Iterator[Row]:
    """Each scan is named once, and a segment has a row only where it changed."""
    latest: dict[str, list[object]] = {}
    for row in trend:
        segment, counts = row["segment"], [row[name] for name in _COUNTS]
        numbers = {name: row[name] for name in (*_COUNTS, "new")}
        if segment is None:
            whole = "(whole site)" if row["complete"] else "(incomplete scan)"
            yield {"scan": row["scan"], "scanned_at": row["scanned_at"], "segment": whole} | numbers
        elif latest.get(segment) != counts or row["new"]:
            latest[segment] = counts
            yield {"scan": None, "scanned_at": None, "segment": segment} | numbers
