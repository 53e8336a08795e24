"""Chooses the formats of a run, and sends each report to its place."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import click

from crawlcontract.api import Use
from crawlcontract.cli.console import show, warn
from crawlcontract.cli.files import append, format_by_extension, refuse_inputs, writing
from crawlcontract.config.configuration import Configuration
from crawlcontract.judge.verdict import Verdict
from crawlcontract.model import limits
from crawlcontract.model.errors import InputError, nearest
from crawlcontract.reports import annotations, ci, data, markdown, places_table, terminal
from crawlcontract.reports.tables import csv_for_stdout
from crawlcontract.snapshot.reader import Snapshot
lazy from crawlcontract.web.standalone import html_report

Announce = Callable[[Verdict], None]


_RENDERERS: dict[str, Callable[[Verdict, Snapshot], str]] = {
    "json": lambda verdict, _: data.json_report(verdict),
    "markdown": lambda verdict, _: markdown.markdown_report(verdict),
    "sarif": lambda verdict, _: ci.sarif_report(verdict),
    "junit": lambda verdict, _: ci.junit_report(verdict),
    "gitlab": lambda verdict, _: ci.gitlab_report(verdict),
    "csv": lambda verdict, _: places_table.csv_report(verdict),
    "github": lambda verdict, _: annotations.github_report(verdict),
    "links": lambda _, snapshot: data.links_report(snapshot),
    "html": lambda verdict, snapshot: html_report(verdict, snapshot),  # or it would be imported here
}
_BY_EXTENSION = {
    ".sarif.json": "sarif",
    ".sarif": "sarif",
    ".json": "json",
    ".md": "markdown",
    ".markdown": "markdown",
    ".xml": "junit",
    ".html": "html",
    ".htm": "html",
    ".csv": "csv",
    ".txt": "terminal",
}


def _formats(written: tuple[str, ...], output: Path | None) -> tuple[bool, str | None]:
    """Whether the terminal report is wanted, and which other one."""
    names = {name.strip().lower() for value in written for name in value.split(",")}
    names = names or {format_by_extension(output, _BY_EXTENSION)}
    others = sorted(names - {"terminal"})
    for name in others:
        if name not in _RENDERERS:
            raise InputError(f"--format cannot be `{name}`. {nearest(name, ['terminal', *_RENDERERS])}")
    if len(others) > 1:
        raise InputError(
            f"--format takes terminal and one other, not {' and '.join(others)}. "
            "`check` writes a further format from the snapshot."
        )
    return "terminal" in names, next(iter(others), None)


def inputs_of(configuration: Configuration) -> list[Path | None]:
    return [
        configuration.policy_file,
        configuration.gate.baseline,
        configuration.crawl.robots_txt,
        *configuration.crawl.urls,
        *configuration.crawl.redirect_map,
        *configuration.output.traffic,
        *(rule.path for rule in configuration.rules.values()),
    ]


def report(
    configuration: Configuration,
    snapshots: list[Path],
    run: Callable[[Use, Announce], object],
    root: Path | None = None,
) -> int:
    """Runs a command's work and reports on it. Returns the exit code."""
    settings = configuration.output
    output = None if str(settings.output) == "-" else settings.output
    refuse_inputs(
        output,
        [*snapshots, configuration.gate.known, *inputs_of(configuration)],
        [root, configuration.crawl.local_root, *configuration.crawl.mounts.values(), *settings.traffic],
    )
    has_terminal, other = _formats(settings.format, output)
    configuration.places_kept = None if settings.show_all or other == "csv" else limits.PLACES_PER_FINDING
    for notice in configuration.notices:
        warn("note", notice)
    to_stdout: list[str] = []
    verdicts: list[Verdict] = []

    # All is written before a scan's snapshot is put in place, so that a failure leaves the old one.
    def render(verdict: Verdict, snapshot: Snapshot) -> None:
        if other:
            text = _RENDERERS[other](verdict, snapshot)
        else:
            text = terminal.terminal_report(verdict, settings.show_all)
        if file:
            file.write(text if other else click.unstyle(text))
            file.flush()
        else:
            to_stdout.append(csv_for_stdout(text) if other == "csv" else text)
        if other == "github" and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
            append(Path(summary), markdown.markdown_report(verdict))

    def announce(verdict: Verdict) -> None:
        verdicts.append(verdict)
        show("".join(to_stdout))
        if has_terminal and other:
            show(terminal.terminal_report(verdict, settings.show_all), err=not output)
        elif output or other:
            show(terminal.verdict_line(verdict) + "\n", err=True)

    with ExitStack() as stack:
        file = stack.enter_context(writing(output)) if output else None
        run(render, announce)
    return int(verdicts[0].failed)
