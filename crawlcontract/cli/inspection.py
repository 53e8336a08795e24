"""The commands that look into a snapshot: explain, sql, serve and migrate."""

import re
import sys
from pathlib import Path
from typing import Any

import click

from crawlcontract.cli import options
from crawlcontract.cli.console import show, warn
from crawlcontract.cli.files import format_by_extension, refuse_inputs, writing
from crawlcontract.cli.gates import configured
from crawlcontract.config.text_file import read_text
from crawlcontract.model import limits
from crawlcontract.model.display import printable
from crawlcontract.model.errors import InputError, QueryError, nearest
lazy from crawlcontract import api
lazy from crawlcontract.api.weighing import add_traffic
lazy from crawlcontract.config.settings import seconds
lazy from crawlcontract.reports import data
lazy from crawlcontract.reports.explain import explain as explain_url
lazy from crawlcontract.reports.explain import explanation_text
lazy from crawlcontract.reports.tables import WRITERS
lazy from crawlcontract.snapshot.catalogue import listing, relations, saved_queries
lazy from crawlcontract.snapshot.draft import migrate_file
lazy from crawlcontract.snapshot.history import history_of
lazy from crawlcontract.snapshot.opening import open_snapshot
lazy from crawlcontract.snapshot.reader import Snapshot
lazy from crawlcontract.snapshot.schema import current_version
lazy from crawlcontract.web import server


@click.command()
@options.snapshot
@click.argument("url")
@click.option(
    "--format", type=click.Choice(["terminal", "json"]), default="terminal", help="[default: terminal]"
)
def explain(snapshot: Path, url: str, format: str) -> None:
    """Show why one URL is indexable or not.

    URL may also be a path, or the name of a file in the build.
    """
    with api.open(snapshot) as opened:
        explanation = explain_url(opened, url)
    show(data.to_json(explanation) + "\n" if format == "json" else explanation_text(explanation))


@click.command()
@options.snapshot
@click.argument("query", required=False)
@click.option("--file", type=options.PATH, metavar="FILE", help="Read the query from this file.")
@click.option("--param", "-p", metavar="NAME=VALUE", multiple=True, help="Bind $NAME. Repeatable.")
@options.table_format
@options.flags("output", "baseline", "traffic")
@options.history
@click.option(
    "--timeout", metavar="TIME", default=f"{limits.QUERY_SECONDS}s", show_default=True, help="Time limit."
)
def sql(
    snapshot: Path,
    query: str | None,
    file: Path | None,
    param: tuple[str, ...],
    format: str | None,
    output: Path | None,
    baseline: Path | None,
    traffic: tuple[Path, ...] | None,
    history: Path | None,
    timeout: str,
) -> None:
    """Query a snapshot in read-only SQL.

    QUERY is one SELECT, the name of a saved query, or - to read it from stdin. Without one, the relations and
    the saved queries are listed.
    """
    refuse_inputs(output, [snapshot, baseline, file, *(traffic or ())], traffic or ())
    for pair in param:
        if "=" not in pair:
            raise InputError(f"--param takes NAME=VALUE, not `{pair}`.")
    parameters = {name.lstrip("$"): value for name, _, value in (pair.partition("=") for pair in param)}
    text = _query_text(query, file, baseline)
    write = WRITERS[format or format_by_extension(output, options.TABLE_FORMATS)]
    earlier = history_of(snapshot, history)
    with open_snapshot(snapshot, baseline, seconds(timeout, "--timeout"), earlier) as opened:
        add_traffic(opened, traffic or ())
        for notice in opened.notices:
            warn("note", notice)
        if text is None and (format or output):
            with writing(output) as out:
                write(listing(opened), out)
            return
        if text is None:
            show(_catalogue(opened))
            return
        for name in opened.parameter_names(text):
            if name not in parameters:
                raise InputError(f"The query needs --param {name}=VALUE.")
        try:
            with opened.stream(text, parameters or None) as result, writing(output) as out:
                write(result, out)
        except QueryError as error:
            if not history and "history." in text.lower():
                error.add_note("The relations of `history` need --history, with a folder of snapshots.")
            raise


def _query_text(query: str | None, file: Path | None, baseline: Path | None) -> str | None:
    if file and query:
        raise InputError("Give a query or --file, not both.")
    if query == "-" or str(file) == "-":
        return sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")
    if query is None:
        return read_text(file) if file else None
    if not re.fullmatch(r"[\w./-]+", query):
        return query
    saved = saved_queries()
    if query not in saved:
        hint = "Read a file with --file." if query.endswith(".sql") else nearest(query, saved)
        raise InputError(f"There is no saved query `{query}`. {hint}")
    if "baseline." in saved[query].sql and not baseline:
        raise InputError(f"The query {query} needs --baseline.")
    return saved[query].sql


def _catalogue(snapshot: Snapshot) -> str:
    lines = [click.style("Relations to start with", bold=True)]
    further = click.style("Further relations", bold=True)
    for relation in relations(snapshot):
        if not relation["is_basic"] and further not in lines:
            lines += ["", further]
        columns = printable(", ".join(column["name"] for column in relation["columns"]))
        lines.append(
            f"  {click.style(printable(relation['name']), fg='cyan')}: {printable(relation['comment'] or '')}"
        )
        lines.append(click.style(click.wrap_text(columns, 100, "    ", "    "), dim=True))
    lines += ["", click.style("Saved queries", bold=True)]
    lines += [
        f"  {click.style(f'{name:<21}', fg='cyan')} {saved.description}"
        for name, saved in saved_queries().items()
    ]
    return "\n".join(lines) + "\n"


@click.command()
@options.snapshot
@click.option(
    "--addr", metavar="HOST:PORT", default="127.0.0.1:8080", show_default=True, help="Where to listen."
)
@options.flags(*options.GATE, "traffic")
@options.history
@options.policy
def serve(snapshot: Path, addr: str, history: Path | None, **flags: Any) -> None:
    """Open a snapshot as a triage page in the browser."""
    server.serve(
        snapshot,
        lambda: configured(flags, is_whole=False),
        addr,
        lambda address: show(f"Serving {address} (Ctrl-C stops it)\n"),
        history,
    )


@click.command()
@options.snapshot
def migrate(snapshot: Path) -> None:
    """Upgrade a stored snapshot to the current schema.

    The other commands read an older snapshot as it is. Upgrading saves them deriving its relations each time.
    """
    version, has_changed = migrate_file(snapshot)
    if version < current_version():
        state = f"went from schema version {version} to"
    elif has_changed:
        state = "had its relations derived again, and stays at schema version"
    else:
        state = "is already at schema version"
    show(f"{snapshot} {state} {current_version()}.\n")


COMMANDS = (explain, sql, serve, migrate)
