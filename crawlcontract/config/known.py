"""The known file: findings that a team has accepted, sorted, one on each line."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from crawlcontract.config.text_file import read_text
from crawlcontract.model import urls
from crawlcontract.model.display import shortened
from crawlcontract.model.errors import InputError
from crawlcontract.model.scope import ScanScope

_HEADER = (
    "# Findings that crawlcontract accepts as known: rule, URL and key. Written by `crawlcontract accept`."
)
_SCOPE = f"{_HEADER} Scope of the scan:"


class KnownFinding(NamedTuple):
    rule_id: str
    url: str
    key: str

    @classmethod
    def of(cls, rule_id: str, url: str, key: str, site: str) -> KnownFinding:
        return cls(rule_id, _word(urls.relative(url, site)) or '""', _word(urls.relative(key, site)))

    @property
    def line(self) -> str:
        return " ".join(self).rstrip()


class Known(NamedTuple):
    """The findings of a known file or a baseline, and the scope in which they were found, if that is said."""

    entries: set[KnownFinding]
    scope: ScanScope | None = None


def _word(text: str) -> str:
    if text.isprintable() and " " not in text:
        return text
    return "".join(char if char.isprintable() and not char.isspace() else quote(char) for char in text)


def read_known(path: Path, rule_ids: Iterable[str]) -> Known:
    if not path.exists():
        raise InputError(
            f"The known file {path} does not exist. `accept` writes it; an empty file will do too."
        )
    entries, scope = set(), None
    for number, line in enumerate(read_text(path).split("\n"), 1):
        words = line.split()
        if line.startswith(_SCOPE):
            scope = ScanScope.of(line.removeprefix(_SCOPE).split())
        if not words or words[0].startswith("#"):
            continue
        # A rule that has since been removed is told from prose by its URL.
        if len(words) not in (2, 3) or not (words[0] in rule_ids or re.match("/|https?://|repo:/", words[1])):
            raise InputError(
                f"{path}:{number} is not of the form `RULE URL [KEY]`: {shortened(line, 60)}\n"
                "If this is a known file, fix the line. If not, name another file with --known."
            )
        entries.add(KnownFinding(words[0], words[1], "".join(words[2:])))
    return Known(entries, scope)


def known_text(entries: set[KnownFinding], scope: ScanScope | None, earlier: str = "") -> str:
    """A comment of the earlier text stays above the next entry that is still there."""
    lines: dict[str, list[str]] = {entry.line: [] for entry in sorted(entries)}
    waiting: list[str] = []
    for line in earlier.split("\n"):
        if line.lstrip().startswith("#") and not line.startswith(_HEADER):
            waiting.append(line)
        elif (comments := lines.get(" ".join(line.split()))) is not None:
            comments += waiting
            waiting = []
    body = (text for line, comments in lines.items() for text in (*comments, line))
    header = " ".join([_SCOPE, *sorted(scope.words, reverse=True)]) if scope else _HEADER
    return "".join(f"{text}\n" for text in (header, *body, *waiting))
