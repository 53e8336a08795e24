"""Keeps answers by their kind and URL, and gives back those of an earlier scan."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from crawlcontract.fetch.journal.file import RecordFile, require_ours
from crawlcontract.fetch.journal.masking import Mask
from crawlcontract.model.errors import InputError, SnapshotError
from crawlcontract.model.redaction import Redactor

Answer = TypeVar("Answer")


class _Heading(msgspec.Struct):
    """The first record."""

    scope: dict[str, str]  # a digest of each choice that a resumed scan must share, by its name
    mask_size: int
    started_at: float


class _Entry(msgspec.Struct):
    """The first line of each further record. The body follows it."""

    kind: str
    url: str
    answer: msgspec.Raw  # null withdraws what was kept before


class Journal:
    """Without a path it keeps nothing, as for a directory."""

    def __init__(self, path: Path | None, redactor: Redactor, scope: dict[str, str]) -> None:
        self.path, self._mask = path, Mask(redactor)
        self._heading = _Heading(scope, self._mask.size, time.time())
        self._file: RecordFile | None = None
        self._earlier: dict[tuple[str, str], int] = {}  # the offset of each
        self._earlier_size = self._added = 0
        self._waiting: list[bytes] | None = []  # until `begin`
        self._failure: OSError | None = None
        self._lock = threading.Lock()
        if path and path.exists():
            with self._errors_explained():
                require_ours(path)

    def __len__(self) -> int:
        """How many answers the file has."""
        return len(self._earlier) + self._added

    def resume(self) -> float | None:
        """Reads what an earlier scan has kept, if anything, and returns when that scan started."""
        if not (self.path and self.path.exists()):
            return None
        with self._errors_explained():
            file = self._file = RecordFile.existing(self.path)
            records = file.records()
            if not (first := next(records, None)):
                return None
            heading = msgspec.json.decode(first[1], type=_Heading)
            self._require_same_scope(heading)
            for offset, record in records:
                entry = self._split(record)[0]
                self._earlier[entry.kind, entry.url] = offset
                if bytes(entry.answer) == b"null":
                    del self._earlier[entry.kind, entry.url]
            self._earlier_size = file.size
        return heading.started_at

    def _require_same_scope(self, earlier: _Heading) -> None:
        changed = [name for name, digest in self._heading.scope.items() if earlier.scope.get(name) != digest]
        if earlier.mask_size != self._mask.size and not changed:
            changed = ["--header"]
        if changed:
            raise InputError(
                f"--resume cannot go on from {self.path}, since that scan differed in "
                f"{' and '.join(changed)}. Repeat what it had, or start again without --resume."
            )

    def begin(self) -> None:
        """Starts to write. A mistake that shows before this does not cost the answers of an earlier scan."""
        with self._lock, self._errors_explained():
            if self.path and not self._earlier_size:
                self.close()
                self._file = RecordFile.create(self.path)
                self._file.append(msgspec.json.encode(self._heading))
            waiting, self._waiting = self._waiting or [], None
        for record in waiting:
            self._append(record)

    def get(self, kind: str, url: str, answer_type: type[Answer]) -> tuple[Answer, bytes] | None:
        """An answer of the earlier scan, with its body. It raises what went wrong in a `put`."""
        with self._errors_explained():
            if self._failure:
                raise self._failure
            offset = self._earlier.get((kind, url))
            if not (offset and self._file and (record := self._file.at(offset))):
                return None
            entry, body = self._split(record)
            return msgspec.json.decode(entry.answer, type=answer_type), body

    def put(self, kind: str, url: str, answer: Any, body: bytes = b"") -> None:
        """An answer that cannot be kept without a secret is left out, and will be asked for again."""
        if self.path:
            entry = msgspec.json.encode(_Entry(kind, url, msgspec.Raw(msgspec.json.encode(answer))))
            if record := self._mask.hide(entry + b"\n" + body):
                self._append(record)

    def withdraw(self, kind: str, url: str) -> None:
        self.put(kind, url, None)

    def roll_back(self) -> None:
        """Drops what this scan has added."""
        self._added = 0
        if not self._earlier_size:
            self.remove()
        elif self._file:
            self._file.truncate(self._earlier_size)

    def remove(self) -> None:
        self.close()
        if self.path and self._waiting is None:
            self.path.unlink(missing_ok=True)

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _append(self, record: bytes) -> None:
        with self._lock:
            if self._waiting is not None:
                self._waiting.append(record)
            elif self._file and not self._failure:
                try:
                    self._file.append(record)
                    self._added += 1
                except OSError as error:
                    self._failure = error

    def _split(self, record: bytes) -> tuple[_Entry, bytes]:
        entry, _, body = self._mask.restore(record).partition(b"\n")
        return msgspec.json.decode(entry, type=_Entry), body

    @contextmanager
    def _errors_explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SnapshotError(f"Cannot keep the scan's answers in {self.path}: {error.strerror}.") from None
        except (msgspec.DecodeError, IndexError):
            raise SnapshotError(f"{self.path} is damaged. Start again without --resume.") from None
