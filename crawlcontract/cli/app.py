"""The command group, and the one place where failures become exit codes."""

import io
import os
import re
import signal
import sys
from collections.abc import Callable
from itertools import pairwise

import click

from crawlcontract import __version__
from crawlcontract.cli import fixing, gates, history, inspection, rules, tuning
from crawlcontract.cli.console import warn
from crawlcontract.model.errors import CrawlContractError, InputError

_INTERRUPTED = 130
_QUOTE_IT = "Quote each header: --header 'Name: value'."


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="crawlcontract")
def app() -> None:
    """Prove that a site's sitemaps, robots.txt, canonicals, hreflang, redirects and links agree.

    \b
    Start with:
      crawlcontract scan dist --public-origin https://example.com

    Exit codes: 0 passed, 1 a gate failed, 2 bad input or a failed scan.
    """


for command in (*gates.COMMANDS, *fixing.COMMANDS, *inspection.COMMANDS, history.history, rules.rules):
    app.add_command(command)


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    tuning.collect_garbage_rarely()
    tuning.favour_requests()
    # A library may turn an interrupt into an error of its own, so the signal itself is remembered.
    interrupts: list[int] = []

    def interrupt(number: int, frame: object) -> None:
        interrupts.append(number)
        raise KeyboardInterrupt

    _on_interrupt(interrupt)
    try:
        _refuse_unquoted_header()
        code = int(app.main(prog_name="crawlcontract", standalone_mode=False) or 0)
        _on_interrupt(signal.SIG_IGN)
    except (Exception, KeyboardInterrupt) as error:
        _on_interrupt(signal.SIG_IGN)
        code = _INTERRUPTED if interrupts else 2
        if interrupts:
            warn("interrupted", "no file is left half written.")
        else:
            _explain(error)
        # click raises an error of its own for an interrupt.
        for note in getattr(error, "__notes__", None) or getattr(error.__cause__, "__notes__", ()):
            warn("note", note)
    sys.exit(code)


def _on_interrupt(handler: Callable[[int, object], None] | signal.Handlers) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):  # a cancelled CI job cleans up too
        signal.signal(number, handler)


def _refuse_unquoted_header() -> None:
    """The shell has split such a header, and its secret would be taken for a file or a flag, and printed."""
    for before, argument in pairwise(sys.argv):
        header = argument if before == "--header" else argument.partition("--header=")[2]
        if re.fullmatch(r"[^:\s]+:(Bearer|Basic|Token)?", header, re.I):
            raise InputError(f"A --header has no value. {_QUOTE_IT}")


def _explain(error: BaseException) -> None:
    has_header = any(argument.startswith("--header") for argument in sys.argv)
    if isinstance(error, click.UsageError) and "extra argument" in error.message and has_header:
        warn("error", f"There are too many arguments. {_QUOTE_IT}")  # click would print them, and the secret
    elif isinstance(error, click.ClickException):
        error.show()
    elif isinstance(error, CrawlContractError):
        warn("error", str(error))
    elif isinstance(error, OSError):
        warn("error", f"{error.filename or 'The output'}: {error.strerror}.")
    elif os.environ.get("CRAWLCONTRACT_DEBUG"):
        raise error
    else:
        # A crash must not pass for a failed gate, which Python's own exit code 1 would.
        warn("error", f"crawlcontract failed: {error!r}. Set CRAWLCONTRACT_DEBUG=1 to see where.")
