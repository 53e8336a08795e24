"""Takes the scan's secrets out of an answer in such a way that a scan which has them can put them back."""

import html
import re
from urllib.parse import quote

from crawlcontract.model.redaction import Redactor

_PLACEHOLDER = re.compile(rb"\0(\d+)\0")


class Mask:
    def __init__(self, redactor: Redactor) -> None:
        self._redactor = redactor
        self._spellings = [
            spelling.encode(errors="replace") for one in redactor.secrets for spelling in _spellings(one)
        ]

    @property
    def size(self) -> int:
        """A placeholder means the same only to a mask of the same size."""
        return len(self._spellings)

    def hide(self, data: bytes) -> bytes | None:
        """None if a secret could stay in it: one in another spelling, in binary data, or a URL's password."""
        if self._spellings and b"\0" in data:
            return None
        for number, spelling in sorted(enumerate(self._spellings), key=lambda pair: -len(pair[1])):
            data = data.replace(spelling, b"\0%d\0" % number)
        return None if self._redactor.finds_secret(data.decode(errors="replace")) else data

    def restore(self, data: bytes) -> bytes:
        return (
            _PLACEHOLDER.sub(lambda match: self._spellings[int(match[1])], data) if self._spellings else data
        )


def _spellings(secret: str) -> list[str]:
    return [secret, quote(secret), quote(secret, safe=""), html.escape(secret), secret.replace("/", "\\/")]
