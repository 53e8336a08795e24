"""Tells an access log's format from its first lines. The files of sql/traffic/ parse it."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from crawlcontract.config.tables import GZIP, ZIP, first_bytes

_BYTES_SAMPLED = 256 * 1024
_SIGNS = {
    "cloudfront": re.compile(r"^#Fields: (.*cs-uri-stem.*)", re.M),
    "json": re.compile(r'^\{.*"(?:request|ClientRequest\w+)"\s*:()', re.M),
    "combined": re.compile(r' \[\d\d/\w+/\d{4}:[^]]*] "()'),
}


class LogFormat(NamedTuple):
    name: str  # of its file in sql/traffic/formats/
    fields: str  # the columns that CloudFront names
    compression: str
    encoding: str


def log_format(path: Path) -> LogFormat | None:
    start = first_bytes(path, _BYTES_SAMPLED)
    if start.startswith(ZIP):
        return None
    encoding = "utf-16" if start.startswith(codecs.BOM_UTF16_LE) else "utf-8"  # PowerShell writes that
    text = start.decode(encoding, errors="replace").removeprefix("\ufeff")
    for name, sign in _SIGNS.items():
        if match := sign.search(text):
            with path.open("rb") as file:
                compression = "gzip" if file.peek().startswith(GZIP) else "none"
            return LogFormat(name, " ".join(match[1].lower().split()), compression, encoding)
    return None
