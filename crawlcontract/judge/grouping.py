"""Turns the rows of a rule's query into findings, as they stream by."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import itemgetter
from sys import intern
from typing import Any, NamedTuple

from crawlcontract.config.rule import Rule, Severity
from crawlcontract.judge.exclusions import Excuses
from crawlcontract.judge.findings import Finding, Source, capped
from crawlcontract.judge.lookups import Lookups
from crawlcontract.model import urls
from crawlcontract.model.errors import QueryError
from crawlcontract.snapshot.reader import Result

_SOURCE_COLUMNS = ("source", "source_file", "line", "role", "source_note", "written")
_FINDING_COLUMNS = ("url", "key", "message", "cause", "stable_url", "about")
_ROLES = {"declared": 0, None: 1, "observed": 2}
_ONLY_ON_ORPHANS = "are referred to only by pages that cannot be reached"
REQUIRED_COLUMNS = ("url", "message")
_Values = tuple[Any, ...]


class Grouped(NamedTuple):
    findings: list[Finding]
    excluded: list[Finding]  # those that the policy excuses


@dataclass(slots=True)
class _Group:
    """The rows of one finding. Its message and evidence are those of its first place."""

    key: str
    first_row: _Values
    first_order: tuple[Any, ...]
    sources: list[Source] = field(default_factory=list)
    count: int = 0
    has_lost_source: bool = False  # to an exclusion
    has_declared: bool = False
    has_reachable: bool = False


class Grouping:
    def __init__(
        self, rule: Rule, lookups: Lookups, excuses: Excuses | None, sources_kept: int | None
    ) -> None:
        self._rule, self._lookups, self._excuses, self._sources_kept = rule, lookups, excuses, sources_kept
        self._groups: dict[tuple[str, str], _Group] = {}
        self.subjects: dict[str, dict[tuple[str, str], _Group]] = defaultdict(
            dict
        )  # who wants a URL's evidence

    def add_rows(self, result: Result) -> None:
        columns = [name.lower() for name in result.columns]
        for required in REQUIRED_COLUMNS:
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
        rows_are_places = any(name in columns for name in _SOURCE_COLUMNS)
        for short_row in result.rows:
            row = (*short_row, None)
            url, key, message, cause, _, about = self._finding_part(row)
            if not isinstance(url, str):
                raise QueryError(f"each row needs a `url` that is text, not {url!r}.")
            source = self._source(url, *source_part(row))
            identity, order = (url, _text(key) or ""), (_order(source), str(message), str(cause))
            group = self._groups.setdefault(identity, _Group(identity[1], row, order))
            if order < group.first_order or (
                order == group.first_order and repr(row) < repr(group.first_row)
            ):
                group.first_row, group.first_order = row, order
            if rows_are_places or not self._rule.header.evidence:
                self._add_source(group, source)
            if self._rule.header.evidence:
                self.subjects[_text(about) or url][identity] = group

    def add_evidence(self, rows: Iterable[_Values]) -> None:
        for row in rows:
            source = self._source(*row)
            for group in self.subjects[row[0]].values():
                self._add_source(group, source)

    def findings(self, severity: Severity) -> Grouped:
        grouped = Grouped([], [])
        for _, group in sorted(self._groups.items(), key=itemgetter(0)):
            finding = self._finding(group, severity)
            if self._is_excused(finding, group):
                grouped.excluded.append(finding)
            else:
                grouped.findings.append(finding)
        _keep_identities_apart(grouped.findings)
        if column := self._rule.header.order_by:
            grouped.findings.sort(key=lambda finding: finding.evidence.get(column, 0), reverse=True)
        return grouped

    def _source(self, url: str, *columns: Any) -> Source:
        source_url, file, line, role, note, written = columns
        if role not in _ROLES or not (line is None or isinstance(line, int)):
            raise QueryError("`role` must be 'declared' or 'observed', and `line` a whole number.")
        source_url = _text(source_url) or url
        file = _text(file) or self._lookups.files.get(source_url)
        return Source(source_url, file, line, _text(role), _text(note), _text(written))

    def _add_source(self, group: _Group, source: Source) -> None:
        if self._rule.header.exclude_sources and source.role != "observed":
            if self._excuses and self._excuses(source.url, group.key, True):
                group.has_lost_source = True
                return
            group.has_declared = True
            group.has_reachable = group.has_reachable or source.url not in self._lookups.orphans
        group.sources.append(source)
        group.count += 1
        if self._sources_kept and len(group.sources) > 1.5 * self._sources_kept:
            group.sources = self._kept(group)

    def _kept(self, group: _Group) -> list[Source]:
        return capped(sorted(group.sources, key=_order), self._sources_kept or group.count)

    def _finding(self, group: _Group, severity: Severity) -> Finding:
        row = group.first_row
        url, _, message, cause, stable_url, _ = self._finding_part(row)
        return Finding(
            rule=self._rule,
            severity=severity,
            url=url,
            key=group.key,
            message=_text(message) or self._rule.header.title,
            evidence={name: row[index] for name, index in self._evidence if row[index] is not None},
            sources=self._kept(group) or [Source(url, self._lookups.files.get(url), None, None, None)],
            source_count=group.count or 1,
            cause=_ONLY_ON_ORPHANS if group.has_declared and not group.has_reachable else _text(cause),
            site=self._lookups.site,
            stable_url=_text(stable_url) or self._lookups.stable_urls.get(url) or urls.normalize_escapes(url),
        )

    def _is_excused(self, finding: Finding, group: _Group) -> bool:
        if not self._excuses:
            return False
        # A rule that gives the URL itself as its stable one means that very address, and not its page.
        is_page = self._finding_part(group.first_row)[_FINDING_COLUMNS.index("stable_url")] != finding.url
        return self._excuses(finding.url, finding.key, is_page) or (
            group.has_lost_source and not group.has_declared
        )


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
