"""Moves URLs through the transport and the readers, many at a time. They leave in the order they came."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from crawlcontract.crawl.frontier import Visit
from crawlcontract.fetch.base import Pending, Transport
from crawlcontract.model import urls
from crawlcontract.model.exchange import Request, Response, media_type
from crawlcontract.read.formats import format_of
from crawlcontract.read.reader import Job, Reader, Reading, Unreadable
from crawlcontract.read.workers import Readings, Workers

_BATCH_URLS = 128
_BATCH_BYTES = 1_500_000
# While one response is slow, those behind it go on, and wait for their turn within these bounds.
_URLS_AHEAD = 4_096
_BYTES_AHEAD = 64_000_000
_PATIENCE_SECONDS = 0.02  # after which the requests that have ended meanwhile are replaced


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


@dataclass(slots=True)
class _Asked:
    visit: Visit
    pending: Pending
    arrival: Arrival | None = None
    size: int = 0  # of the body that waits to be read


class _Batch(NamedTuple):
    arrivals: list[Arrival]
    carriers: list[Arrival]
    readings: Readings
    size: int


class Pipeline:
    def __init__(self, transport: Transport, reader: Reader, workers: Workers, requests_ahead: int) -> None:
        self._transport, self._reader, self._workers = transport, reader, workers
        self._requests_ahead = requests_ahead
        self._asked: deque[_Asked] = deque()
        self._unanswered: deque[_Asked] = deque()
        self._batches: deque[_Batch] = deque()
        self._keys: set[Hashable] = set()
        self._count = self._size = 0

    def __len__(self) -> int:
        return self._count

    @property
    def has_room(self) -> bool:
        return (
            len(self._unanswered) < self._requests_ahead
            and self._count < _URLS_AHEAD
            and self._size < _BYTES_AHEAD
        )

    def ask(self, url: str, visit: Visit, is_last_try: bool) -> None:
        request = Request(
            url, lambda media_type: bool(format_of(url, visit.usage, media_type)), is_last_try=is_last_try
        )
        asked = _Asked(visit, self._transport.fetch(request))
        self._asked.append(asked)
        self._count += 1
        if not self._has_arrived(asked):
            self._unanswered.append(asked)
        elif len(self._asked) >= _BATCH_URLS:
            self._start_batches()

    def hand_over(self) -> None:
        """Gives the readers whatever has been answered."""
        while self._unanswered and self._has_arrived(self._unanswered[0]):
            self._unanswered.popleft()
        self._start_batches()

    def take(self) -> list[Arrival]:
        """The oldest arrivals. There are none if the oldest request is slow."""
        if not self._batches and not self._asked[0].arrival:
            try:
                self._note_arrival(self._asked[0], self._asked[0].pending.result(_PATIENCE_SECONDS))
            except TimeoutError:
                self._unanswered = deque(one for one in self._unanswered if not self._has_arrived(one))
        self.hand_over()
        if not self._batches:
            return []
        batch = self._batches.popleft()
        for carrier, reading in zip(batch.carriers, batch.readings(), strict=True):
            carrier.reading = reading
        self._count -= len(batch.arrivals)
        self._size -= batch.size
        return batch.arrivals

    def _has_arrived(self, asked: _Asked) -> bool:
        if not asked.arrival and asked.pending.done():
            self._note_arrival(asked, asked.pending.result())
        return bool(asked.arrival)

    def _note_arrival(self, asked: _Asked, response: Response) -> None:
        arrival = asked.arrival = Arrival(asked.visit, response)
        if arrival.format:
            arrival.document_key = _document_key(response)
            asked.size = 0 if arrival.document_key in self._keys else response.size or 0
            self._size += asked.size

    def _start_batches(self) -> None:
        while self._asked and self._asked[0].arrival:
            self._start_batch()

    def _start_batch(self) -> None:
        arrivals: list[Arrival] = []
        carriers, size = [], 0
        while (
            self._asked
            and (arrival := self._asked[0].arrival)
            and len(arrivals) < _BATCH_URLS
            and size < _BATCH_BYTES
        ):
            size += self._asked.popleft().size
            arrivals.append(arrival)
            if arrival.document_key and arrival.document_key not in self._keys:
                self._keys.add(arrival.document_key)
                carriers.append(arrival)
        jobs = [Job.of(one.response, str(one.format)) for one in carriers]
        self._batches.append(_Batch(arrivals, carriers, self._workers.submit(self._reader, jobs, size), size))


def _document_key(response: Response) -> str:
    """The URLs that serve one file from one folder have the same links, so it is read once."""
    return f"{urls.folder_of(response.base)} {response.file}" if response.base else response.url
