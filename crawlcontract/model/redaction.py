"""Keeps secrets out of what is stored and printed. The crawl itself sees a site's text as it is."""

import html
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from crawlcontract.model.display import shortened
from crawlcontract.model.errors import CrawlContractError

REDACTED = "REDACTED"
# A whole reference may hold any character in its password. Inside other text, quotes and brackets end a URL.
_PASSWORD_OF_REFERENCE = re.compile(r"^(\s*+(?:[a-z][a-z0-9+.-]*+:)?//[^/?#:@]*+:)[^/?#]+@", re.I)
_PASSWORD_IN_TEXT = re.compile(r"""(:\\?/\\?/[^\s/?#:@"'<>\\,]*+:)[^\s/?#"<>\\]+@""")
_PASSWORD_IN_DOCUMENT = re.compile(r"""/(?<=[:"'=(\\]/)\\?/[^\s/?#:@"'<>\\,]*+:[^/?#@"<>\\\n]++@""")
_ENCODED_AT = re.compile("&(?:#0*64|#[xX]0*40|commat);")
_USERINFO = re.compile(r"/\\?/[^/?#:@\n]*+:[^/?#@\n]*+@")
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|-?\d[\d.eE+-]*+', re.S)
SHORTEST_SECRET = 8  # a shorter value, such as `true` or `en`, also occurs by chance
_SHORTEST_TOKEN = 16  # a shorter value, such as `Production`, may be a word of the site in lower case


class Redactor:
    """Blanks the password of any URL, and the given values, which a server may echo."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        forms = {one for one in secrets if len(one) >= SHORTEST_SECRET}
        # Some facts, such as the name of a meta tag, are stored in lower case.
        forms |= {one.lower() for one in forms if len(one) >= _SHORTEST_TOKEN}
        # No encoding changes letters and digits, so the longest run of them shows quickly where to look.
        self._secrets = [
            (
                max(re.findall("[A-Za-z0-9]*", secret), key=len),
                re.compile("".join(map(_any_encoding, secret))),
            )
            for secret in sorted(forms, key=len, reverse=True)
        ]

    def may_change(self, text: str) -> bool:
        """A quick look, which may also be taken at many values that are joined by line breaks or in JSON."""
        return ("@" in text and bool(_USERINFO.search(text))) or self._without_secrets(text) != text

    def finds_secret(self, document: str) -> bool:
        """For a whole body, of any format."""
        has_password = _PASSWORD_IN_DOCUMENT.search(_ENCODED_AT.sub("@", document))
        return bool(has_password) or self._without_secrets(document) != document

    def reference(self, written: str) -> str:
        """For a value that is one URL."""
        return self.text(_PASSWORD_OF_REFERENCE.sub(rf"\1{REDACTED}@", written))

    def text(self, text: str) -> str:
        text = self._without_secrets(text)
        return _PASSWORD_IN_TEXT.sub(rf"\1{REDACTED}@", text) if "@" in text else text

    def json(self, block: str) -> str:
        """Works on each string and number alone, so that the block's structure stays as written."""

        def token(match: re.Match[str]) -> str:
            redacted = self.text(match[0])
            return redacted if redacted == match[0] or redacted.startswith('"') else f'"{redacted}"'

        return self._without_secrets(_JSON_TOKEN.sub(token, block))

    @contextmanager
    def in_errors(self) -> Iterator[None]:
        try:
            yield
        except CrawlContractError as error:
            # A long URL is cut only after redaction, which could not recognise half a secret.
            words = self.text(str(error)).split(" ")
            error.args = (" ".join(shortened(word, 300) for word in words),)
            raise error from None

    def _without_secrets(self, text: str) -> str:
        for clue, pattern in self._secrets:
            if clue in text:
                text = pattern.sub(REDACTED, text)
        return text


def _any_encoding(character: str) -> str:
    """A pattern for one character: as it is, percent-encoded once or more, or escaped for JSON or HTML."""
    if character.isascii() and character.isalnum():
        return character
    code = ord(character)
    percent = "".join(f"%(?:25)*{byte:02x}" for byte in character.encode(errors="replace"))
    escapes = rf"(?i:{percent}|\\+u{code:04x}|&#0*{code};|&#x0*{code:x};)"
    forms = [escapes, re.escape(html.escape(character)), r"\\{0,7}" + re.escape(character)]
    return f"(?:{'|'.join(forms)}{'|[+]' if character == ' ' else ''})"
