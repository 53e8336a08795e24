"""The processes that read bodies on all cores.

Each has a pipe of its own, whose end shows at once that either side has died. A ProcessPoolExecutor shares
one pipe, hangs if a worker is killed while it writes, and needs shared memory that a container may lack.
"""

import gc
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from queue import SimpleQueue
lazy from multiprocessing import get_context
lazy from multiprocessing.connection import Connection
lazy from multiprocessing.process import BaseProcess

from crawlcontract.model.errors import ScanError
from crawlcontract.model.threads import has_busy_threads
from crawlcontract.read.reader import Job, Reader, Reading, Unreadable

_LARGE_SITE_BYTES = 3_000_000
_PAGE_OVERHEAD_BYTES = 10_000  # even an empty page costs as much as parsing this
Readings = Callable[[], list[Reading | Unreadable]]  # waits for them


class Workers:
    """Until a site proves large enough to repay starting them, the calling process reads."""

    def __init__(self, count: int) -> None:
        self._count, self._bytes = count, 0
        self._processes: list[BaseProcess] = []
        self._pipes: list[Connection] = []
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._threads = ThreadPoolExecutor(count)

    def start_if_cheap(self) -> None:
        """Call it before any thread starts. A fork is much quicker than a new interpreter."""
        if _can_fork():
            self._start()

    def submit(self, reader: Reader, jobs: list[Job], size: int) -> Readings:
        self._bytes += size + len(jobs) * _PAGE_OVERHEAD_BYTES
        if self._bytes > _LARGE_SITE_BYTES:
            self._start()
        if not self._processes or not jobs:
            return partial(reader.read_all, jobs)
        future = self._threads.submit(self._have_read, reader, jobs)
        return lambda: _unpacked(future.result())

    def _have_read(self, reader: Reader, jobs: list[Job]) -> bytes:
        pipe = self._idle.get()
        try:
            pipe.send((reader, jobs))
            return pipe.recv_bytes()
        except EOFError, OSError:
            raise ScanError(
                "A parser process died, perhaps for lack of memory. Try again with --workers 1."
            ) from None
        finally:
            self._idle.put(pipe)

    def _start(self) -> None:
        if self._processes or self._count == 1:
            return
        forks = _can_fork()
        context = get_context("fork") if forks else get_context("spawn")
        with _interrupts_held():
            for _ in range(self._count):
                ours, theirs = context.Pipe()
                self._pipes.append(ours)
                inherited = self._pipes if forks else []
                process = context.Process(
                    target=_work, args=(theirs, inherited, gc.get_threshold()), daemon=True
                )
                process.start()
                theirs.close()
                self._processes.append(process)
                self._idle.put(ours)

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process, pipe in zip(self._processes, self._pipes, strict=False):
            process.join()
            pipe.close()


def _unpacked(message: bytes) -> list[Reading | Unreadable]:
    readings: list[Reading | Unreadable] | Exception = pickle.loads(message)
    if isinstance(readings, Exception):
        raise readings
    return readings


def _can_fork() -> bool:
    """A fork would copy the locks that other threads hold, DuckDB's among them."""
    return sys.platform == "linux" and not has_busy_threads() and "duckdb" not in sys.modules


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit the mask and keep it, so that Ctrl-C reaches only the process that can clean up."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(pipe: Connection, inherited: list[Connection], gc_threshold: tuple[int, int, int]) -> None:
    for parents_end in inherited:
        parents_end.close()
    gc.set_threshold(*gc_threshold)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            reader, jobs = pipe.recv()
            try:
                result = reader.read_all(jobs)
            except Exception as error:
                result = error
            pipe.send(result)
