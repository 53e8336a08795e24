"""Parses HTML on all cores once a site proves large enough to repay starting them."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from crawlcontract import limits
from crawlcontract.collect.answer import Answer
from crawlcontract.errors import ScanError
from crawlcontract.extract.html import Extractor
from crawlcontract.extract.records import Document, UnreadableError
from crawlcontract.tuning import collect_garbage_rarely

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

LARGE_SITE_BYTES = 3_000_000
_PAGE_OVERHEAD_BYTES = 10_000  # even an empty page costs as much as parsing this
_WORKER_DIED = "A parser process died, perhaps for lack of memory. Try again with --workers 1."


class Job(NamedTuple):
    body: bytes | str  # the bytes, or the path of the file that holds them
    url: str
    content_type: str | None = None


def read_file(path: str | Path, limit: int) -> bytes:
    with Path(path).open("rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, limit) + 1)


def parse(extractor: Extractor, job: Job) -> Document | str:
    """The document, or why it cannot be read."""
    try:
        body = job.body if isinstance(job.body, bytes) else read_file(job.body, limits.BODY_BYTES)
        if len(body) > limits.BODY_BYTES:
            return "is larger than 50 MB"
        return extractor.read(body, job.url, job.content_type)
    except OSError as error:
        return f"cannot be read: {error.strerror}"
    except UnreadableError as error:
        return f"cannot be read: {error}"


def _parse_all(extractor: Extractor, jobs: list[Job]) -> list[Document | str]:
    return [parse(extractor, job) for job in jobs]


class Parser:
    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._bytes = 0
        self._pool: ProcessPoolExecutor | None = None

    def expect(self, size: int) -> bool:
        """Notes HTML that is to come, and tells whether the site is now known to be large."""
        self._bytes += size + _PAGE_OVERHEAD_BYTES
        is_large = self._bytes > LARGE_SITE_BYTES
        if is_large and self._pool is None and self.workers > 1:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            self._pool = ProcessPoolExecutor(self.workers, get_context("spawn"), _become_worker)
            with _interrupts_held():
                for _ in range(self.workers):
                    self._pool.submit(os.getpid)
        return is_large

    def start(
        self, extractor: Extractor, answers: list[Answer], work: list[tuple[Answer, Job]]
    ) -> Callable[[], list[Answer]]:
        """The function that it returns waits until those of the answers that have a job have its document."""
        jobs = [job for _, job in work]
        with _worker_deaths_explained():
            future = self._pool.submit(_parse_all, extractor, jobs) if self._pool and jobs else None

        def wait() -> list[Answer]:
            with _worker_deaths_explained():
                results = future.result() if future else _parse_all(extractor, jobs)
            for (answer, _), result in zip(work, results, strict=True):
                if isinstance(result, str):
                    answer.failure, answer.error = "parsing_error", result
                else:
                    answer.document = result
            return answers

        return wait

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


@contextmanager
def _worker_deaths_explained() -> Iterator[None]:
    from concurrent.futures import BrokenExecutor

    try:
        yield
    except BrokenExecutor:
        raise ScanError(_WORKER_DIED) from None


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit the mask, so that Ctrl-C cannot reach one while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _become_worker() -> None:
    from multiprocessing import parent_process

    def die_with_parent() -> None:
        parent = parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=die_with_parent, daemon=True).start()
