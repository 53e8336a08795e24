"""Keeps secrets out of what is stored and printed. The crawl itself sees a site's text as it is."""

import re
from collections.abc import Iterable
from urllib.parse import quote

REDACTED = "REDACTED"
_PASSWORD_IN_URL = re.compile(r"(://[^\s/:@]*+:)[^\s/]+@")
_SHORTEST_SECRET = 8  # a shorter value, such as `true` or `en`, also occurs by chance


class Redactor:
    """Blanks the password of any URL, and the given values, which a server may echo."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        long_enough = (secret for secret in secrets if len(secret) >= _SHORTEST_SECRET)
        forms = {form for one in long_enough for form in (one, quote(one), quote(one, safe=""))}
        self._secrets = sorted(forms, key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, REDACTED)
        return _PASSWORD_IN_URL.sub(rf"\1{REDACTED}@", text) if "@" in text else text
