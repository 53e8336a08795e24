"""Recognises the page that a server sends for any made-up path."""

import re

from crawlcontract.model import urls
from crawlcontract.model.exchange import Response, bytes_of
from crawlcontract.read.reader import Job, Reader, Reading, Unreadable

_VARYING_BYTES = 200  # how much a nonce or a time stamp may change a body's length
# A request id, or the time of day.
_TOKEN = re.compile(rb"(?<![\w-])(?=[A-Za-z-]{0,40}\d)[A-Za-z0-9-]{8,100}(?![\w-])|\d\d:\d\d:\d\d(?:\.\d+)?")


class CatchAll:
    def __init__(self, probe: Response, reader: Reader) -> None:
        self._reader = reader
        self._pieces = bytes_of(probe.body).split(_path(probe))  # it may repeat the path that was asked for

    def gave(self, response: Response) -> bool:
        expected = _path(response).join(self._pieces)
        if abs((response.size or 0) - len(expected)) > _VARYING_BYTES:
            return False
        body = bytes_of(response.body)
        if body == expected or not response.is_html:
            return body == expected
        facts = self._facts(body, response)
        return facts is not None and facts == self._facts(expected, response)

    def _facts(self, body: bytes, response: Response) -> Reading | None:
        reading = self._reader.read(Job(_TOKEN.sub(b"0", body), response.url, response.content_type))
        if isinstance(reading, Unreadable):
            return None
        # Meta tags hold tokens that differ in each response.
        tables = {name: packed for name, packed in reading.tables.items() if name != "metas"}
        return reading._replace(summary=reading.summary._replace(body_hash=""), tables=tables)


def _path(response: Response) -> bytes:
    return urls.split_origin(response.url)[1].encode()
