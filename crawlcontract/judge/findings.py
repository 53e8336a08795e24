"""Findings, and how the rows of a rule's query become them."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, NamedTuple

from crawlcontract import urls
from crawlcontract.errors import QueryError
from crawlcontract.judge.rule import Rule, Severity
from crawlcontract.snapshot.reader import Result

_LOCATING = ("url", "key", "message", "role", "source", "source_file", "line", "source_note", "cause")
_ROLES = {"declared": 0, None: 1, "observed": 2}


class Source(NamedTuple):
    url: str
    file: str | None
    line: int | None
    role: str | None
    note: str | None

    @property
    def place(self) -> str:
        return place(self.url, self.file, self.line)


def place(url: str, file: str | None, line: int | None) -> str:
    if file:
        return f"{file}:{line}" if line else file
    return f"{url} line {line}" if line else url


@dataclass(slots=True)
class Finding:
    rule: Rule
    severity: Severity
    url: str
    key: str
    message: str
    evidence: dict[str, Any]
    sources: list[Source]
    cause: str | None  # what it has in common with others, as a phrase that follows their count
    relative_url: str
    relative_key: str
    new: bool | None = None

    @property
    def fingerprint(self) -> str:
        identity = f"{self.rule.id}\0{self.relative_url}\0{self.relative_key}"
        return hashlib.sha256(identity.encode()).hexdigest()[:20]

    def as_row(self) -> tuple[object, ...]:
        """In the columns of the `findings` relation."""
        rule = self.rule.id, self.rule.header.version, self.severity
        return *rule, self.url, self.key, self.message, len(self.sources), self.fingerprint


def relative(url: str, site: str) -> str:
    """A URL from the site's base, which is the same under any preview's host and folder."""
    if url.startswith(site):
        return url[len(site) - 1 :]
    origin = urls.split_origin(site)[0]
    return "/.." + url[len(origin) :] if url.startswith(origin + "/") else url


def findings_of(
    rule: Rule, severity: Severity, result: Result, site: str, file_of: Callable[[str], str | None]
) -> list[Finding]:
    columns = [name.lower() for name in result.columns]
    for required in ("url", "message"):
        if required not in columns:
            raise QueryError(f"the query returns no `{required}` column.")
    # A column that the rule lacks is read from a None at the end of each row.
    locate = itemgetter(*(columns.index(name) if name in columns else -1 for name in _LOCATING))
    evidence = [(name, index) for index, name in enumerate(result.columns) if name.lower() not in _LOCATING]
    groups: dict[tuple[str, str], list[tuple[Source, str, str | None, tuple[Any, ...]]]] = defaultdict(list)
    for row in result.rows:
        url, key, message, role, source, file, line, note, cause = locate((*row, None))
        if not isinstance(url, str):
            raise QueryError(f"each row needs a `url` that is text, not {url!r}.")
        if role not in _ROLES or not isinstance(line, int | None):
            raise QueryError("`role` must be 'declared' or 'observed', and `line` a whole number.")
        source = _text(source) or url
        located = Source(source, _text(file) or file_of(source), line, role, _text(note))
        groups[url, _text(key) or ""].append(
            (located, _text(message) or rule.header.title, _text(cause), row)
        )

    findings = []
    for (url, key), rows in sorted(groups.items(), key=itemgetter(0)):
        if len(rows) > 1:
            rows.sort(key=lambda row: (_order(row[0]), row[1], row[2] or ""))
            tied = (row for row in rows if row[:3] == rows[0][:3])
            _, message, cause, first = min(tied, key=repr)
        else:
            _, message, cause, first = rows[0]
        findings.append(
            Finding(
                rule,
                severity,
                url,
                key,
                message,
                evidence={name: first[index] for name, index in evidence if first[index] is not None},
                sources=[row[0] for row in rows],
                cause=cause,
                relative_url=relative(url, site),
                relative_key=relative(key, site),
            )
        )
    return findings


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _order(source: Source) -> tuple[int, str, int, str, str]:
    return _ROLES[source.role], source.url, source.line or 0, source.file or "", source.note or ""


def capped_sources(finding: Finding, limit: int) -> list[Source]:
    """The first sources, among which there is always what was observed."""
    if len(finding.sources) <= limit:
        return finding.sources
    observed = [source for source in finding.sources if source.role == "observed"]
    others = [source for source in finding.sources if source.role != "observed"]
    observed = observed[: max(limit - len(others), limit // 2)]
    return others[: limit - len(observed)] + observed


def by_rule(findings: Iterable[Finding]) -> list[list[Finding]]:
    groups: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[finding.rule.id].append(finding)
    return list(groups.values())
