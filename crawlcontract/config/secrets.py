"""The credentials that only the typed origin may see, and that nothing may store."""

import base64
import os
import re
from collections.abc import Iterator
from urllib.parse import unquote

import can_ada

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.model.errors import InputError
from crawlcontract.model.redaction import SHORTEST_SECRET, Redactor
from crawlcontract.model.site import http_url

_NAME = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+")
_VALUE = re.compile(r"[\t\x20-\x7e]*")
_PUBLIC = {"host", "origin", "referer", "user-agent", "accept", "accept-language", "x-forwarded-host"}
_CREDENTIAL_NAME = re.compile("auth|token|secret|key|pass|session|jwt|sig|share|sid$", re.I)
# Blanking a date, or a word such as `production`, would garble each URL that has it.
_PLAIN = re.compile(r"[A-Z]?[a-z.-]+|\d{4}-\d\d-\d\d|\d{1,4}(\.\d{1,4})+")


class Secrets:
    def __init__(self, typed: str, settings: CrawlSettings) -> None:
        self.url_with_token = http_url(typed, "A live scan")
        self.headers: dict[str, str] = {}
        for number, line in enumerate(settings.header, 1):
            name, colon, value = line.partition(":")
            self._add(name if colon else "", value, f"--header number {number}")
        for name, variable in settings.headers_from_env.items():
            if not os.environ.get(variable):
                # The message leaves the variable out, since it may be the secret itself.
                raise InputError(
                    f"headers_from_env names an environment variable for {name} that is not set. "
                    "Give the variable's name, not its value."
                )
            self._add(name, os.environ[variable], f"The header {name}, from {variable},")
        url = can_ada.parse(typed)
        user, password = unquote(url.username), unquote(url.password)
        if url.has_credentials():
            self.headers.setdefault(
                "authorization", "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()
            )

        address, _, query = self.url_with_token.partition("?")
        parameters = [(pair, *pair.partition("=")[::2]) for pair in query.split("&") if pair]
        public = [pair for pair, name, value in parameters if not _is_token(name, value)]
        self.url = address + "?" * bool(public) + "&".join(public)  # what the site calls its entry

        named = [
            *self.headers.items(),
            ("password" if not password else "user", user),
            ("password", password),
        ]
        named += [(name, value) for _, name, value in parameters if _is_token(name, value)]
        self.pieces = _pieces(
            named, f"{url.origin}{url.pathname} {settings.public_origin} {settings.path_prefix}"
        )
        self.redactor = Redactor(self.pieces.values())

    @property
    def headers_without_credentials(self) -> dict[str, str | None]:
        """What stays the same when a token or a session is renewed."""
        return {
            name: None if name == "cookie" or _CREDENTIAL_NAME.search(name) else self.redactor.text(value)
            for name, value in sorted(self.headers.items())
        }

    def _add(self, name: str, value: str, origin: str) -> None:
        if not (_NAME.fullmatch(name.strip()) and _VALUE.fullmatch(value.strip())):
            raise InputError(f"{origin} must be of the form 'Name: value', on one line and in ASCII.")
        self.headers[name.strip().lower()] = value.strip()


def header_redactor(settings: CrawlSettings, site: str = "") -> Redactor:
    """For a command that sends no header, so that a malformed or an unset one is no mistake."""
    named = [(name, value) for name, _, value in (line.partition(":") for line in settings.header)]
    named += [(name, os.environ.get(variable, "")) for name, variable in settings.headers_from_env.items()]
    return Redactor(_pieces([(name.strip().lower(), value.strip()) for name, value in named], site).values())


def _pieces(named: list[tuple[str, str]], addresses: str) -> dict[str, str]:
    """Each secret by a label that outlasts its renewal. A part of the site's own address is none."""
    labelled: dict[str, str] = {}
    for label, piece in (pair for name, value in named for pair in _secret_pieces(name, value)):
        if len(piece) >= SHORTEST_SECRET and piece not in addresses:
            labelled[f"{label} {len(labelled)}" if label in labelled else label] = piece  # a name may repeat
    return labelled


def _is_token(name: str, value: str) -> bool:
    """Whether a parameter of the typed URL is a credential, by its name or by its random look."""
    looks_random = len(value) >= 16 and bool(re.fullmatch(r"(?=.*\d)(?=.*[A-Za-z])[\w%=.~+]+", value))
    return looks_random or (len(value) >= SHORTEST_SECRET and bool(_CREDENTIAL_NAME.search(name)))


def _secret_pieces(name: str, value: str) -> Iterator[tuple[str, str]]:
    """A server may echo a value whole, or only its token, or one cookie of several."""
    if name == "cookie":
        for key, _, held in (cookie.strip().partition("=") for cookie in value.split(";")):
            yield from _secret_pieces(f"cookie {key}", held)
    elif name not in _PUBLIC:
        for number, part in enumerate((value, *re.findall(r"[ =]([^ ;,]+)", value))):
            for form, piece in (("typed", part.strip('"')), ("decoded", unquote(part.strip('"')))):
                if _CREDENTIAL_NAME.search(name) or not _PLAIN.fullmatch(piece):
                    yield f"{name} {number} {form}", piece
