"""The headers that only the typed origin may see, and that nothing may store."""

import base64
import os
import re
from urllib.parse import unquote, urlsplit

from crawlcontract.errors import InputError
from crawlcontract.settings import Settings

_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_VALUE = re.compile(r"[\t\x20-\x7e]*")
_PUBLIC = {"host", "origin", "referer", "user-agent", "accept", "accept-language", "x-forwarded-host"}
_CREDENTIAL_NAME = re.compile("auth|token|secret|key|pass|session|jwt")
_PLAIN_WORDS = re.compile("[A-Z]?[a-z.-]+")
_SHORTEST_SECRET = 8  # a shorter value, such as `true` or `en`, also occurs by chance


class Secrets:
    def __init__(self, typed_url: str, settings: Settings) -> None:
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
        login = urlsplit(typed_url)
        password = unquote(login.password or "")
        if login.username or password:
            token = base64.b64encode(f"{unquote(login.username or '')}:{password}".encode()).decode()
            self.headers.setdefault("authorization", f"Basic {token}")
        pieces = {password}.union(*(_secret_pieces(*header) for header in self.headers.items()))
        self._hidden = sorted((one for one in pieces if len(one) >= _SHORTEST_SECRET), key=len, reverse=True)

    def _add(self, name: str, value: str, origin: str) -> None:
        if not (_NAME.fullmatch(name.strip()) and _VALUE.fullmatch(value.strip())):
            raise InputError(f"{origin} must be of the form 'Name: value', on one line and in ASCII.")
        self.headers[name.strip().lower()] = value.strip()

    def scrub(self, text: str) -> str:
        for secret in self._hidden:
            text = text.replace(secret, "REDACTED")
        return text

    def scrub_body(self, body: bytes) -> bytes:
        for secret in self._hidden:
            body = body.replace(secret.encode(), b"REDACTED")
        return body


def _secret_pieces(name: str, value: str) -> set[str]:
    """A server may echo a value whole, or only its token."""
    pieces = set() if name in _PUBLIC else {value, *re.findall(r"[ =]([^ ;]+)", value)}
    if _CREDENTIAL_NAME.search(name):
        return pieces
    # Blanking a word such as `production` would break each link that has it.
    return {piece for piece in pieces if not _PLAIN_WORDS.fullmatch(piece)}
