"""The headers that only the typed origin may see, and that nothing may store."""

import base64
import os
import re
from urllib.parse import unquote

import can_ada

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.model.errors import InputError
from crawlcontract.model.redaction import Redactor

_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_VALUE = re.compile(r"[\t\x20-\x7e]*")
_PUBLIC = {"host", "origin", "referer", "user-agent", "accept", "accept-language", "x-forwarded-host"}
_CREDENTIAL_NAME = re.compile("auth|token|secret|key|pass|session|jwt")
_PLAIN = re.compile(r"[A-Z]?[a-z.-]+|[\d.-]+")


class Secrets:
    def __init__(self, typed_url: str, settings: CrawlSettings) -> None:
        self.headers: dict[str, str] = {}
        for number, line in enumerate(settings.header, 1):
            name, colon, value = line.partition(":")
            self._add(name if colon else "", value, f"--header number {number}")
        for name, variable in settings.headers_from_env.items():
            if not os.environ.get(variable):
                raise InputError(
                    f"headers_from_env needs the environment variable {variable}, which is not set."
                )
            self._add(name, os.environ[variable], f"The header {name}, from {variable},")
        url = can_ada.parse(typed_url)
        password = unquote(url.password)
        if url.has_credentials():
            token = base64.b64encode(f"{unquote(url.username)}:{password}".encode()).decode()
            self.headers.setdefault("authorization", f"Basic {token}")
        pieces = {password}.union(*(_secret_pieces(*header) for header in self.headers.items()))
        addresses = f"{url.origin}{url.pathname} {settings.public_origin} {settings.path_prefix}"
        self.redactor = Redactor(piece for piece in pieces if piece not in addresses)

    def _add(self, name: str, value: str, origin: str) -> None:
        if not (_NAME.fullmatch(name.strip()) and _VALUE.fullmatch(value.strip())):
            raise InputError(f"{origin} must be of the form 'Name: value', on one line and in ASCII.")
        self.headers[name.strip().lower()] = value.strip()


def _secret_pieces(name: str, value: str) -> set[str]:
    """A server may echo a value whole, or only its token."""
    pieces = set() if name in _PUBLIC else {value, *re.findall(r"[ =]([^ ;]+)", value)}
    if _CREDENTIAL_NAME.search(name):
        return pieces
    # Blanking a date, or a word such as `production`, would garble each URL that has it.
    return {piece for piece in pieces if not _PLAIN.fullmatch(piece)}
