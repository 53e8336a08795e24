"""Moves URLs through the transport and the readers, many at a time. They leave in the order they came."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from crawlcontract.collect.frontier import Visit
from crawlcontract.collect.reading import Job, Reader, Reading, Unreadable
from crawlcontract.collect.workers import Readings, Workers
from crawlcontract.extract.formats import format_of
from crawlcontract.model import urls
from crawlcontract.model.exchange import Request, Response, media_type
from crawlcontract.transport.base import Pending, Transport

_BATCH_URLS = 128
_BATCH_BYTES = 1_500_000
_BYTES_AHEAD = 40_000_000


@dataclass(slots=True)
class Arrival:
    visit: Visit
    response: Response
    # Arrivals with one key share a document, and the first of them carries it.
    document_key: Hashable | None = None
    reading: Reading | Unreadable | None = None

    @property
    def format(self) -> str | None:
        response = self.response
        if not response.has_content:
            return None
        return format_of(response.url, self.visit.usage, media_type(response.content_type))


class _Batch(NamedTuple):
    arrivals: list[Arrival]
    carriers: list[Arrival]
    readings: Readings
    size: int


class Pipeline:
    def __init__(self, transport: Transport, reader: Reader, workers: Workers, urls_ahead: int) -> None:
        self._transport, self._reader, self._workers = transport, reader, workers
        self._urls_ahead = urls_ahead
        self._asked: deque[tuple[Visit, Pending]] = deque()
        self._batches: deque[_Batch] = deque()
        self._keys: set[Hashable] = set()
        self._count = self._size = 0

    def __len__(self) -> int:
        return self._count

    @property
    def has_room(self) -> bool:
        return self._count < self._urls_ahead and self._size < _BYTES_AHEAD

    def ask(self, url: str, visit: Visit) -> None:
        request = Request(url, lambda media_type: bool(format_of(url, visit.usage, media_type)))
        self._asked.append((visit, self._transport.fetch(request)))
        self._count += 1
        if len(self._asked) >= _BATCH_URLS:
            self.hand_over()

    def hand_over(self) -> None:
        """Gives the readers whatever has been answered."""
        while self._asked and self._asked[0][1].done() and self._size < _BYTES_AHEAD:
            self._start_batch()

    def take(self) -> list[Arrival]:
        """The oldest arrivals. It waits for at least one."""
        self.hand_over()
        if not self._batches:
            self._start_batch()
        batch = self._batches.popleft()
        for carrier, reading in zip(batch.carriers, batch.readings(), strict=True):
            carrier.reading = reading
        self._count -= len(batch.arrivals)
        self._size -= batch.size
        return batch.arrivals

    def _start_batch(self) -> None:
        arrivals, carriers, size = [], [], 0
        while True:
            visit, pending = self._asked.popleft()
            arrival = Arrival(visit, pending.result())
            arrivals.append(arrival)
            arrival.document_key = _document_key(arrival.response) if arrival.format else None
            if arrival.document_key and arrival.document_key not in self._keys:
                self._keys.add(arrival.document_key)
                carriers.append(arrival)
                size += arrival.response.size or 0
            is_full = len(arrivals) == _BATCH_URLS or size >= _BATCH_BYTES
            if is_full or not self._asked or not self._asked[0][1].done():
                break
        readings = self._workers.submit(
            self._reader, [Job.of(one.response, str(one.format)) for one in carriers], size
        )
        self._batches.append(_Batch(arrivals, carriers, readings, size))
        self._size += size


def _document_key(response: Response) -> str:
    """The URLs that serve one file from one folder have the same links, so it is read once."""
    return f"{urls.folder_of(response.base)} {response.file}" if response.base else response.url
