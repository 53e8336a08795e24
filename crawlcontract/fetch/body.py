"""Reads an HTTP body: decoded, bounded, and on disk if it is large."""

import asyncio
import re
import tempfile
import weakref
from collections.abc import AsyncIterator
from pathlib import Path

from crawlcontract.fetch.decoding import Decoder
from crawlcontract.model.exchange import Body, FileBody, Request, Response, media_type

_MOST_IN_MEMORY = 512 * 1024  # many responses may wait for a parser
_SNIFFED_BYTES = 512
_HTML_START = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*<"
    rb"(?:(?:!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p)[\s>]|!--)",
    re.I,
)


async def read_body(chunks: AsyncIterator[bytes], request: Request, response: Response) -> None:
    """Without a Content-Type, the first bytes decide whether the rest is wanted."""
    decoder = Decoder(
        ",".join(header.value for header in response.headers if header.name == "content-encoding")
    )
    spool, is_typed = _Spool(), response.content_type is not None

    def is_wanted() -> bool:
        if not is_typed and _HTML_START.match(spool.start):
            response.content_type = "text/html"
        return request.wants_body(media_type(response.content_type))

    async for chunk in chunks:
        for piece in decoder.decode(chunk):
            spool.write(piece)
            if spool.size > request.limit:
                break
            if len(piece) > len(chunk):
                await asyncio.sleep(0)  # lets the time limit end a decompression bomb
        if spool.size > request.limit or (len(spool.start) == _SNIFFED_BYTES and not is_wanted()):
            break
    else:
        decoder.finish()
    if is_wanted():
        response.body, response.size = spool.body(), spool.size


class _Spool:
    def __init__(self) -> None:
        self.size, self.start = 0, b""
        self._held = bytearray()
        self._file: FileBody | None = None

    def write(self, data: bytes) -> None:
        self.start += data[: _SNIFFED_BYTES - len(self.start)]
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
