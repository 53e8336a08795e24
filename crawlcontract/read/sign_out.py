"""Recognises a link that would end the scan's session, by its address or by its text."""

import re

from crawlcontract.model import urls

_WORDS = (
    r"(?:log|sign)[-_ ]?o(?:ut|ff)|abmelden|(?:se )?d[eé]connect?[ex](?:r|ion)?|d[eé]connexion"
    r"|cerrar[-_ ]sesi[oó]n|uitloggen|ログアウト"
)
_IN_NAME = re.compile(rf"(?:^|[_-])(?:{_WORDS})(?:[._]|-all\b|(?-i:[A-Z])|$)", re.I)
# At its start, or at its end after an icon's or a user's name.
_IN_TEXT = re.compile(rf"\W*(?:{_WORDS})\b|\S+(?: \S+)? ?\W(?:{_WORDS})\W*$", re.I)
# The title of an article about signing out, and its slug, have words that no button has.
_SENTENCE = re.compile(
    r"(?<![^\W_])(?:how|why|what|when|cannot|can.?t|unable|problems?|issues?|errors?|guide|troubleshooting"
    r"|wie|warum|comment|pourquoi|c[oó]mo|hoe|waarom)(?![^\W_])|方法",
    re.I,
)


def is_sign_out_url(url: str) -> bool:
    names = re.split("[/=?&;]", urls.readable(urls.split_origin(url)[1]))
    return any(_IN_NAME.search(name) and not _SENTENCE.search(name) for name in names)


def is_sign_out_text(text: str) -> bool:
    return bool(_IN_TEXT.match(text)) and not _SENTENCE.search(text)
