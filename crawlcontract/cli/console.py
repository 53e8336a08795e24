"""What goes to the terminal: colour where it is wanted, notices, and progress."""

import os
import sys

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
    styled = click.style(f"{label}:", fg="blue" if label in ("note", "progress") else "red", bold=True)
    show(f"{styled} {printable_lines(message)}\n", err=True)
