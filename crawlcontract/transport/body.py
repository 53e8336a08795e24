"""Reads an HTTP body: decoded, bounded, and on disk if it is large."""

import tempfile
import weakref
import zlib
from collections.abc import AsyncIterator
from pathlib import Path

from crawlcontract.model.exchange import Body, FileBody

_MOST_IN_MEMORY = 512 * 1024  # a hundred responses may wait for a parser


class BodyError(Exception):
    """A body cannot be decoded to its end."""


async def read_body(chunks: AsyncIterator[bytes], encoding: str, limit: int) -> tuple[Body, int]:
    """Inflates by hand, because httpx neither caps what a chunk becomes nor notices a missing end."""
    if encoding in ("br", "zstd", "deflate"):
        raise BodyError(f"its body is encoded as {encoding}, which was not asked for")
    inflater = zlib.decompressobj(wbits=31) if "gzip" in encoding else None
    spool = _Spool()
    async for chunk in chunks:
        while inflater and chunk and spool.size <= limit:
            if inflater.eof:  # a further gzip member
                inflater = zlib.decompressobj(wbits=31)
            spool.write(inflater.decompress(chunk, limit + 1 - spool.size))
            chunk = inflater.unused_data
        if not inflater:
            spool.write(chunk)
        if spool.size > limit:
            return spool.body(), spool.size
    if inflater and not inflater.eof:
        raise BodyError("its gzip body is cut off")
    return spool.body(), spool.size


class _Spool:
    def __init__(self) -> None:
        self.size = 0
        self._held = bytearray()
        self._file: FileBody | None = None

    def write(self, data: bytes) -> None:
        self.size += len(data)
        self._held += data
        if len(self._held) > _MOST_IN_MEMORY:
            self._spill()

    def body(self) -> Body:
        return self._spill() if self._file else bytes(self._held)

    def _spill(self) -> FileBody:
        if self._file is None:
            with tempfile.NamedTemporaryFile(prefix="crawlcontract-", delete=False) as created:
                self._file = FileBody(created.name)
            weakref.finalize(self._file, Path(created.name).unlink, missing_ok=True)
        with Path(self._file.path).open("ab") as file:
            file.write(self._held)
        self._held.clear()
        return self._file
