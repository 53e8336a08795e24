"""Keeps answers by their kind and URL, and gives back those of an earlier scan."""

import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from crawlcontract.fetch.journal.file import RecordFile, require_ours
from crawlcontract.fetch.journal.masking import Mask
from crawlcontract.model.errors import InputError, SnapshotError


class _Heading(msgspec.Struct):
    """The first record."""

    scope: dict[str, str]  # a digest of each choice that a resumed scan must share, by its name
    started_at: float


class _Entry(msgspec.Struct):
    """The first line of each further record. The body follows it."""

    kind: str
    url: str
    answer: msgspec.Raw  # null withdraws what was kept before


class Journal:
    """Without a path it keeps nothing, as for a directory."""

    def __init__(self, path: Path | None, secrets: dict[str, str], scope: dict[str, str]) -> None:
        self.path, self._mask, self._heading = path, Mask(secrets), _Heading(scope, time.time())
        self._file: RecordFile | None = None
        self._earlier: dict[tuple[str, str], int] = {}  # the offset of each
        self._count = 0
        self._waiting: list[bytes] = []  # until there is a file
        self._failure: OSError | None = None
        self._lock = threading.Lock()
        if path and path.exists():
            with self._errors_explained():
                require_ours(path)

    def __len__(self) -> int:
        """How many answers the file has."""
        return self._count

    def resume(self) -> float | None:
        """Reads what an earlier scan has kept, if anything, and returns when that scan started."""
        if not (self.path and self.path.exists()):
            return None
        with self._errors_explained():
            self._file = RecordFile.existing(self.path)
            if not (first := next(self._file.records(), None)):
                self.close()
                return None
            heading = msgspec.json.decode(first[1], type=_Heading)
            self._require_same_scope(heading)
            for offset, entry in self._entries(self._file):
                self._earlier[entry.kind, entry.url] = offset
                if bytes(entry.answer) == b"null":
                    del self._earlier[entry.kind, entry.url]
        self._count = len(self._earlier)
        return heading.started_at

    def _require_same_scope(self, earlier: _Heading) -> None:
        changed = [name for name, digest in self._heading.scope.items() if earlier.scope.get(name) != digest]
        if changed:
            raise InputError(
                f"--resume cannot go on from {self.path}, since that scan differed in "
                f"{' and '.join(changed)}. Repeat what it had, or start again without --resume."
            )

    def begin(self, may_replace: bool) -> None:
        """Starts to write. The answers of an earlier scan are replaced only once this one is sure to run."""
        with self._lock, self._errors_explained():
            if not self.path or self._file or (self.path.exists() and not may_replace):
                return
            self._file = RecordFile.create(self.path)
            self._file.append(msgspec.json.encode(self._heading))
        while self._waiting:
            self._append(self._waiting.pop(0))

    def get[Answer](self, kind: str, url: str, answer_type: type[Answer]) -> tuple[Answer, bytes] | None:
        """An answer of the earlier scan, with its body. It raises what went wrong in a `put`."""
        with self._errors_explained():
            if self._failure:
                raise self._failure
            offset = self._earlier.get((kind, url))
            found = self._split(self._file.at(offset)) if offset and self._file else None
            return found and (msgspec.json.decode(found[0].answer, type=answer_type), found[1])

    def put(self, kind: str, url: str, answer: Any, body: bytes = b"") -> None:
        """An answer that cannot be kept without a secret is left out, and will be asked for again."""
        if self.path:
            entry = msgspec.json.encode(_Entry(kind, url, msgspec.Raw(msgspec.json.encode(answer))))
            if record := self._mask.hide(entry + b"\n" + body):
                self._append(record)

    def withdraw(self, kind: str, url: str) -> None:
        self.put(kind, url, None)

    def drop_from(self, urls: Collection[str]) -> None:
        """Drops the first answer for any of these URLs and all that came later, or else all."""
        with self._lock, self._errors_explained():
            entries = list(self._entries(self._file)) if self._file else []
            self._count = next((index for index, (_, entry) in enumerate(entries) if entry.url in urls), 0)
            if self._file and self._count:
                self._file.truncate(entries[self._count][0])
            else:
                self.remove()

    def remove(self) -> None:
        if self.path and self._file:
            self.close()
            self.path.unlink(missing_ok=True)

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _append(self, record: bytes) -> None:
        with self._lock:
            if not self._file:
                self._waiting.append(record)
            elif not self._failure:
                try:
                    self._file.append(record)
                    self._count += 1
                except OSError as error:
                    self._failure = error

    def _entries(self, file: RecordFile) -> Iterator[tuple[int, _Entry]]:
        for offset, record in islice(file.records(), 1, None):
            if found := self._split(record):
                yield offset, found[0]

    def _split(self, record: bytes | None) -> tuple[_Entry, bytes] | None:
        if not (record and (restored := self._mask.restore(record))):
            return None
        entry, _, body = restored.partition(b"\n")
        return msgspec.json.decode(entry, type=_Entry), body

    @contextmanager
    def _errors_explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SnapshotError(f"Cannot keep the scan's answers in {self.path}: {error.strerror}.") from None
        except msgspec.DecodeError:
            raise SnapshotError(f"{self.path} is damaged. Start again without --resume.") from None
