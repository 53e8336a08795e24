"""Takes the scan's secrets out of an answer in such a way that a scan which has them can put them back."""

import html
import re
import zlib
from urllib.parse import quote

from crawlcontract.model.redaction import Redactor

_PLACEHOLDER = re.compile(rb"\0\d+\0")


class Mask:
    def __init__(self, secrets: dict[str, str]) -> None:
        """`secrets` are by their labels, so that a renewed one takes the old one's place."""
        self._redactor = Redactor(secrets.values())
        spelled = {
            b"\0%d\0" % zlib.crc32(f"{label} {number}".encode()): spelling.encode(errors="replace")
            for label, secret in secrets.items()
            for number, spelling in enumerate(_spellings(secret))
        }
        self._spelled = dict(sorted(spelled.items(), key=lambda pair: -len(pair[1])))

    def hide(self, data: bytes) -> bytes | None:
        """None if a secret could stay in it: in binary data, in another spelling, or as a URL's password."""
        if b"\0" in data:
            return None
        for placeholder, spelling in self._spelled.items():
            data = data.replace(spelling, placeholder)
        return None if self._redactor.finds_secret(data.decode(errors="replace")) else data

    def restore(self, data: bytes) -> bytes | None:
        """None if it had a secret that this scan lacks."""
        try:
            return _PLACEHOLDER.sub(lambda match: self._spelled[match[0]], data)
        except KeyError:
            return None


def _spellings(secret: str) -> list[str]:
    return [secret, quote(secret), quote(secret, safe=""), html.escape(secret), secret.replace("/", "\\/")]
