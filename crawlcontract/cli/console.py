"""What goes to the terminal: colour where it is wanted, notices, and progress."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from crawlcontract.model.display import printable_lines


def show(text: str, err: bool = False) -> None:
    """Prints styled text, less its colours in a pipe or under NO_COLOR."""
    colour = False if os.environ.get("NO_COLOR") else True if os.environ.get("FORCE_COLOR") else None
    try:
        click.echo(text, nl=False, err=err, color=colour)
    except BrokenPipeError:
        drop_output()


def drop_output() -> None:
    """The reader has left, as `head` does. That must not change the exit code."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def warn(label: str, message: str) -> None:
    styled = click.style(f"{label}:", fg="blue" if label == "note" else "red", bold=True)
    show(f"{styled} {printable_lines(message)}\n", err=True)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda done, waiting: None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn(), TextColumn("{task.description}"), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting")

        def update(done: int, waiting: int) -> None:
            rate = done / max(bar.tasks[0].elapsed or 0, 0.1)
            text = f"{done:,} done, {waiting:,} queued, {rate:,.0f} URLs/s"
            bar.update(task, description=text if waiting else f"{done:,} done, judging")

        yield update
