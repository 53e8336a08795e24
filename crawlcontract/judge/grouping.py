"""Turns the rows of a rule's query into findings, as they stream by."""

from collections import Counter
from dataclasses import dataclass, field
from operator import itemgetter
from sys import intern
from typing import Any, NamedTuple

from crawlcontract.config.rule import Rule, Severity
from crawlcontract.judge.exclusions import Excuses
from crawlcontract.judge.findings import Finding, Source, capped
from crawlcontract.judge.lookups import Lookups
from crawlcontract.model.errors import QueryError
from crawlcontract.snapshot.reader import Result

_SOURCE_COLUMNS = ("source", "source_file", "line", "role", "source_note", "written")
_FINDING_COLUMNS = ("url", "key", "message", "cause", "stable_url")
_ROLES = {"declared": 0, None: 1, "observed": 2}
Row = tuple[Any, ...]


class Grouped(NamedTuple):
    findings: list[Finding]
    excluded: list[str]  # the URL of each finding that the policy excuses


@dataclass(slots=True)
class _Group:
    """The rows of one finding. Its message and evidence are those of its first place."""

    first_row: Row
    first_order: tuple[Any, ...]
    sources: list[Source] = field(default_factory=list)
    count: int = 0
    has_declared: bool = False


class Grouping:
    def __init__(
        self, rule: Rule, lookups: Lookups, excuses: Excuses | None, sources_kept: int | None
    ) -> None:
        self._rule, self._lookups, self._excuses, self._sources_kept = rule, lookups, excuses, sources_kept
        self._groups: dict[tuple[str, str], _Group] = {}
        self._lost_sources: set[tuple[str, str]] = set()

    def findings(self, result: Result, severity: Severity) -> Grouped:
        columns = [name.lower() for name in result.columns]
        for required in ("url", "message"):
            if required not in columns:
                raise QueryError(f"the query returns no `{required}` column.")
        # A column that the rule lacks is read from a None at the end of each row.
        self._finding_part, source_part = (
            itemgetter(*(columns.index(name) if name in columns else -1 for name in names))
            for names in (_FINDING_COLUMNS, _SOURCE_COLUMNS)
        )
        self._evidence = [
            (name, index)
            for index, name in enumerate(result.columns)
            if name.lower() not in _FINDING_COLUMNS + _SOURCE_COLUMNS
        ]
        for row in result.rows:
            padded = (*row, None)
            self._add(padded, source_part(padded))

        grouped = Grouped([], [url for url, key in self._lost_sources - self._groups.keys()])
        for identity in sorted(self._groups):
            group = self._groups.pop(identity)
            finding = self._finding(group, severity)
            if self._is_excused(finding, group):
                grouped.excluded.append(finding.url)
            else:
                grouped.findings.append(finding)
        _keep_identities_apart(grouped.findings)
        return grouped

    def _add(self, row: Row, source_part: Row) -> None:
        url, key, message, cause, _ = self._finding_part(row)
        source_url, file, line, role, note, written = source_part
        if not isinstance(url, str):
            raise QueryError(f"each row needs a `url` that is text, not {url!r}.")
        if role not in _ROLES or not (line is None or isinstance(line, int)):
            raise QueryError("`role` must be 'declared' or 'observed', and `line` a whole number.")
        identity, source_url = (url, _text(key) or ""), _text(source_url) or url
        may_drop = self._rule.header.exclude_sources and role != "observed"
        if may_drop and self._excuses and self._excuses(source_url, True):
            self._lost_sources.add(identity)
            return
        file = _text(file) or self._lookups.files.get(source_url)
        source = Source(source_url, file, line, _text(role), _text(note), _text(written))
        order = _order(source), str(message), str(cause)
        group = self._groups.get(identity)
        if group is None:
            group = self._groups[identity] = _Group(row, order)
        elif order < group.first_order or (order == group.first_order and repr(row) < repr(group.first_row)):
            group.first_row, group.first_order = row, order
        group.sources.append(source)
        group.count += 1
        group.has_declared |= role != "observed"
        if self._sources_kept and len(group.sources) > 1.5 * self._sources_kept:
            group.sources = self._kept(group)

    def _kept(self, group: _Group) -> list[Source]:
        return capped(sorted(group.sources, key=_order), self._sources_kept or group.count)

    def _finding(self, group: _Group, severity: Severity) -> Finding:
        row = group.first_row
        url, key, message, cause, stable_url = self._finding_part(row)
        return Finding(
            rule=self._rule,
            severity=severity,
            url=url,
            key=_text(key) or "",
            message=_text(message) or self._rule.header.title,
            evidence={name: row[index] for name, index in self._evidence if row[index] is not None},
            sources=self._kept(group),
            source_count=group.count,
            cause=_text(cause),
            site=self._lookups.site,
            stable_url=_text(stable_url) or self._lookups.stable_urls.get(url, url),
        )

    def _is_excused(self, finding: Finding, group: _Group) -> bool:
        if not self._excuses:
            return False
        # A rule that gives the URL itself as its stable one means that very address, and not its page.
        is_page = self._finding_part(group.first_row)[-1] != finding.url
        has_lost_all = (finding.url, finding.key) in self._lost_sources and not group.has_declared
        return self._excuses(finding.url, is_page) or has_lost_all


def _keep_identities_apart(findings: list[Finding]) -> None:
    """Two variants of one page may each have a finding, and no two findings may share a fingerprint."""
    counts = Counter((finding.stable_url, finding.key) for finding in findings)
    for finding in findings:
        if counts[finding.stable_url, finding.key] > 1:
            finding.stable_url = finding.url


def _text(value: object) -> str | None:
    """Interned, because a site-wide link repeats its file names and texts in many findings."""
    return None if value is None else intern(str(value))


def _order(source: Source) -> tuple[int, str, int, str, str, str]:
    return (
        _ROLES[source.role],
        source.url,
        source.line or 0,
        source.file or "",
        source.note or "",
        source.written or "",
    )
