"""Shows how far a scan is: a spinner on a terminal, and a line now and then in a log."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

lazy from rich.console import Console
lazy from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from crawlcontract.cli.console import warn
from crawlcontract.model.threads import IDLE_THREAD

LOG_SECONDS = 30
Update = Callable[[int, int], None]  # takes the URLs done, and those waiting


def showing_progress() -> AbstractContextManager[Update]:
    return _spinner() if sys.stderr.isatty() else _log_lines()


def _described(done: int, waiting: int, seconds: float) -> str:
    if not done:
        return "starting"
    if not waiting:
        return f"{done:,} done, judging"
    return f"{done:,} done, {waiting:,} queued, {done / max(seconds, 0.1):,.0f} URLs/s"


@contextmanager
def _spinner() -> Iterator[Update]:
    columns = SpinnerColumn(), TextColumn("{task.description}"), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(_described(0, 0, 0))
        yield lambda done, waiting: bar.update(
            task, description=_described(done, waiting, bar.tasks[0].elapsed or 0)
        )


@contextmanager
def _log_lines() -> Iterator[Update]:
    """They come from a thread, since a scan that waits for a server must show life too."""
    started, counts, has_ended = time.monotonic(), (0, 0), threading.Event()

    def update(done: int, waiting: int) -> None:
        nonlocal counts
        counts = done, waiting

    def log() -> None:
        while not has_ended.wait(LOG_SECONDS):
            seconds = time.monotonic() - started
            warn("progress", f"{_described(*counts, seconds)}, after {seconds:,.0f}s")

    threading.Thread(target=log, name=IDLE_THREAD, daemon=True).start()
    try:
        yield update
    finally:
        has_ended.set()
