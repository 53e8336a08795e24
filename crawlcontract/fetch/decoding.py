"""Undoes Content-Encoding a piece at a time.

httpx neither caps what a chunk becomes nor notices a missing end.
"""

import zlib
from collections.abc import Iterable, Iterator
from compression import zstd
from typing import Any, Protocol

lazy import brotli

_PIECE_BYTES = 1024 * 1024
_MOST_LAYERS = 5


class BodyError(Exception):
    """A body cannot be decoded to its end."""


class _Layer(Protocol):
    name: str

    @property
    def is_finished(self) -> bool: ...

    def decode(self, data: bytes) -> Iterator[bytes]: ...


class _Members:
    """gzip, deflate or zstd. Another member may follow the first, and a browser ignores any other tail."""

    def __init__(self, name: str, magic: bytes | None) -> None:
        self.name, self._magic = name, magic
        self._member: Any = None
        self._waiting = b""

    @property
    def is_finished(self) -> bool:
        return self._member is not None and bool(self._member.eof)

    def decode(self, data: bytes) -> Iterator[bytes]:
        data, self._waiting = self._waiting + data, b""
        while True:
            if self._member is None or self._member.eof:
                if len(data) < 2 or (self._member and not (self._magic and data.startswith(self._magic))):
                    self._waiting = data[:2]
                    return
                self._member = self._start(data)
            piece = self._member.decompress(data, _PIECE_BYTES)
            yield piece
            data = (
                self._member.unused_data
                if self._member.eof
                else getattr(self._member, "unconsumed_tail", b"")
            )
            if not data and (self._member.eof or len(piece) < _PIECE_BYTES):
                return

    def _start(self, data: bytes) -> Any:
        if self.name == "zstd":
            return zstd.ZstdDecompressor()
        if self.name == "gzip":
            return zlib.decompressobj(wbits=31)
        has_zlib_header = data[0] & 0x0F == 8 and int.from_bytes(data[:2]) % 31 == 0
        return zlib.decompressobj(wbits=15 if has_zlib_header else -15)


class _Brotli:
    name = "br"

    def __init__(self) -> None:
        self._stream = brotli.Decompressor()

    @property
    def is_finished(self) -> bool:
        return bool(self._stream.is_finished())

    def decode(self, data: bytes) -> Iterator[bytes]:
        while not self.is_finished and (
            piece := self._stream.process(data, output_buffer_limit=_PIECE_BYTES)
        ):
            yield piece
            data = b""


class Decoder:
    def __init__(self, content_encoding: str) -> None:
        # As in a browser, a name that is no compression, such as `identity` or `utf-8`, is passed over.
        layers = (_layer(name.strip()) for name in reversed(content_encoding.lower().split(",")))
        self._layers = [layer for layer in layers if layer]
        self._has_data = False
        if len(self._layers) > _MOST_LAYERS:
            raise BodyError(f"its body has over {_MOST_LAYERS} layers of Content-Encoding")

    def decode(self, chunk: bytes) -> Iterable[bytes]:
        self._has_data |= bool(chunk)
        pieces: Iterable[bytes] = [chunk]
        for layer in self._layers:
            pieces = _through(layer, pieces)
        return pieces

    def finish(self) -> None:
        for layer in self._layers:
            if self._has_data and not layer.is_finished:
                raise BodyError(f"its {layer.name} body is cut off")


def _layer(name: str) -> _Layer | None:
    match name:
        case "gzip" | "x-gzip":
            return _Members("gzip", b"\x1f\x8b")
        case "zstd":
            return _Members("zstd", b"\x28\xb5")
        case "deflate":
            return _Members("deflate", None)
        case "br":
            return _Brotli()
        case "compress" | "x-compress" | "dcb" | "dcz":
            raise BodyError(f"its body is encoded as {name}, which was not asked for")
    return None


def _through(layer: _Layer, pieces: Iterable[bytes]) -> Iterator[bytes]:
    for piece in pieces:
        try:
            yield from layer.decode(piece)
        except Exception as error:  # each library has its own
            raise BodyError(f"its body is not valid {layer.name}: {error}") from None
