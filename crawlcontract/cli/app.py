"""The command group, and the one place where failures become exit codes."""

import io
import os
import signal
import sys

import click

from crawlcontract import __version__, tuning
from crawlcontract.cli import gates, inspection, rules
from crawlcontract.cli.console import warn
from crawlcontract.errors import CrawlContractError

_INTERRUPTED = 130


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="crawlcontract")
def app() -> None:
    """Prove that a site's sitemaps, robots.txt, canonicals, hreflang, redirects and links agree.

    \b
    Start with:
      crawlcontract scan dist --public-origin https://example.com

    Exit codes: 0 passed, 1 a gate failed, 2 bad input or a failed scan.
    """


for command in (*gates.COMMANDS, *inspection.COMMANDS, rules.rules):
    app.add_command(command)


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a cancelled CI job cleans up too
    tuning.collect_garbage_rarely()
    tuning.favour_requests()
    sys.exit(_exit_code())


def _exit_code() -> int:
    try:
        return int(app.main(prog_name="crawlcontract", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
    except CrawlContractError as error:
        warn("error", str(error))
    except (click.Abort, KeyboardInterrupt):
        warn("interrupted", "nothing was written.")
        return _INTERRUPTED
    except OSError as error:
        warn("error", f"{error.filename or 'The output'}: {error.strerror}.")
    except Exception as error:
        # DuckDB wraps Ctrl-C in an error of its own.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            warn("interrupted", "nothing was written.")
            return _INTERRUPTED
        if os.environ.get("CRAWLCONTRACT_DEBUG"):
            raise
        # A crash must not pass for a failed gate, which Python's own exit code 1 would.
        warn("error", f"crawlcontract failed: {error!r}. Set CRAWLCONTRACT_DEBUG=1 to see where.")
    return 2
