"""A file of records that only grows. Each has a checksum, so that a torn file is good up to the tear."""

import io
import os
import threading
from collections.abc import Iterator
from compression import zstd
from pathlib import Path

from crawlcontract.model.errors import SnapshotError

_MAGIC = b"crawlcontract: answers kept for --resume\n"
_LENGTH_BYTES = 4
_OPTIONS: dict[int, int] = {
    zstd.CompressionParameter.compression_level: 1,
    zstd.CompressionParameter.checksum_flag: 1,
}


class RecordFile:
    def __init__(self, path: Path, flags: int) -> None:
        def open_private(name: str, usual_flags: int) -> int:
            return os.open(name, usual_flags | flags, 0o600)  # it holds the pages themselves

        self._file = io.FileIO(path, "a+", opener=open_private)
        self._lock = threading.Lock()

    @classmethod
    def create(cls, path: Path) -> RecordFile:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # another scan may still be writing to it
        created = cls(path, os.O_EXCL)
        created._write(_MAGIC)
        return created

    @classmethod
    def existing(cls, path: Path) -> RecordFile:
        return cls(path, 0)

    def records(self) -> Iterator[tuple[int, bytes]]:
        """Each with its offset. Once they have all been read, what follows the last good one is cut off."""
        offset = len(_MAGIC)
        while (record := self._read(offset)) is not None:
            yield offset, record[0]
            offset = record[1]
        self.truncate(min(offset, self.size))

    def at(self, offset: int) -> bytes | None:
        record = self._read(offset)
        return record and record[0]

    def append(self, record: bytes) -> None:
        """It is not buffered, so a kill loses nothing that was appended."""
        packed = zstd.compress(record, options=_OPTIONS)
        self._write(len(packed).to_bytes(_LENGTH_BYTES) + packed)

    @property
    def size(self) -> int:
        return os.fstat(self._file.fileno()).st_size

    def truncate(self, size: int) -> None:
        self._file.truncate(size)

    def close(self) -> None:
        self._file.close()

    def _write(self, data: bytes) -> None:
        with self._lock:
            while data:
                data = data[self._file.write(data) :]

    def _read(self, offset: int) -> tuple[bytes, int] | None:
        """A record, and where the next starts."""
        with self._lock:
            self._file.seek(offset)
            length = int.from_bytes(self._file.read(_LENGTH_BYTES))
            end = offset + _LENGTH_BYTES + length
            if not length or end > self.size:
                return None
            packed = self._file.read(length)
        try:
            return zstd.decompress(packed), end
        except zstd.ZstdError:
            return None


def require_ours(path: Path) -> None:
    """A file that is torn within its first line is ours too."""
    with path.open("rb") as file:
        if not _MAGIC.startswith(file.read(len(_MAGIC))):
            raise SnapshotError(
                f"{path} is damaged, or does not hold the answers of a scan. It is left as it is: remove it, "
                "or choose another --snapshot."
            )
